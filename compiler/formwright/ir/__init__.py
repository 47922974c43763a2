"""Define the intermediate representation: the frozen spec model, its narrowing and its serialization."""
