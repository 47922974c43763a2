from formwright.cli import main

main(prog_name="formwright")
