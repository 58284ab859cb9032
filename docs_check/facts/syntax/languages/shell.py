from docs_check.facts.syntax.language import Language, Slot, each, kinds

SHELL = Language(
    "bash",
    slots={
        "function_definition": [Slot("function")],
        "variable_assignment": [Slot("variable", value="value")],
        "for_statement": [Slot("local", "variable")],
        "command_name": [Slot("reference", "0")],
        # A member without an owner is read from the environment.
        **each("simple_expansion expansion", [Slot("member", "#variable_name")]),
    },
    strings=kinds("string raw_string ansi_c_string heredoc_body"),
    interpolations=kinds("simple_expansion expansion command_substitution arithmetic_expansion"),
    functions=kinds("function_definition"),
    calls={"command": "name"},
    bare_strings=kinds("word extglob_pattern regex"),
)
