"""Find a project's config file."""

from pathlib import Path

from formwright.errors import FormwrightError

CONFIG_NAME = "formwright.yaml"
DEFAULT_OUTPUT_DIRECTORY = "generated"


def find_config_path(config: Path | None) -> Path:
    """Return the path of the config file, which may not exist. `config` is the file, its directory, or None for "."."""
    if config is None:
        path = find_config_path(Path())
        ancestor_paths = (directory / CONFIG_NAME for directory in Path.cwd().parents)
        if not path.exists() and (ancestor_path := next(filter(Path.is_file, ancestor_paths), None)):
            raise FormwrightError(
                f'The working directory is inside a project. Run this in {ancestor_path.parent}, or add "--config .".'
            )
        return path
    if not config.exists():
        raise FormwrightError(f"Config path {config} does not exist.")
    if not config.is_dir():
        return config
    path = config / CONFIG_NAME
    # Building the default surface instead would enable capabilities that the project disables.
    misnamed_paths = [entry for entry in config.iterdir() if entry.name.lower() in (CONFIG_NAME, "formwright.yml")]
    if misnamed_paths and not path.exists():
        raise FormwrightError(
            f"{CONFIG_NAME} does not exist. Rename {misnamed_paths[0]} to that name, or pass it with --config."
        )
    return path
