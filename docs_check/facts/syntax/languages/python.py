from docs_check.facts.syntax.language import Language, Slot, each, kinds

PYTHON = Language(
    "python",
    slots={
        "function_definition": [Slot("function")],
        "class_definition": [Slot("class", bases="superclasses.*")],
        "type_alias_statement": [Slot("class", "left")],
        "assignment": [Slot("variable", "left", "right")],
        "augmented_assignment": [Slot("reference", "left", "right")],
        "named_expression": [Slot("variable", value="value")],
        "for_statement": [Slot("variable", "left")],
        "for_in_clause": [Slot("local", "left")],
        "as_pattern_target": [Slot("variable", "*")],
        "global_statement": [Slot("global", "*")],
        **each("parameters lambda_parameters", [Slot("parameter", "*")]),
        "typed_parameter": [Slot("parameter", "0")],
        **each("default_parameter typed_default_parameter", [Slot("parameter", value="value")]),
        "pair": [Slot("entry", "key", "value")],
        "keyword_argument": [Slot("argument", value="value")],
        "attribute": [Slot("member", "attribute", owner="object")],
    },
    strings=kinds("string"),
    interpolations=kinds("interpolation"),
    functions=kinds("function_definition lambda"),
    classes={"class_definition": "name"},
    wrappers=each(
        "pattern_list tuple_pattern list_pattern expression_list list_splat_pattern "
        "dictionary_splat_pattern type",
        "*",
    ),
    calls={"call": "function", "subscript": "value"},
    imports=each("import_statement import_from_statement future_import_statement", "module_name"),
    constructors=kinds("__init__ __new__"),
    declaring={"__all__": "import"},
    docstring_parent="expression_statement",
)
