from docs_check.facts.syntax.language import Language, Slot, each, kinds

_TYPES = "struct_specifier union_specifier enum_specifier class_specifier"

C = Language(
    "c",
    slots={
        "function_definition": [Slot("function", "declarator")],
        "preproc_function_def": [Slot("function")],
        "preproc_def": [Slot("constant", value="value")],
        # `struct name` without a body only uses the type.
        **each(_TYPES, [Slot("class", "body.^.name", bases="#base_class_clause.*")]),
        "type_definition": [Slot("class", "declarator")],
        **each("alias_declaration namespace_definition concept_definition", [Slot("class")]),
        "enumerator": [Slot("field", value="value")],
        **each("declaration field_declaration", [Slot("variable", "declarator", "default_value")]),
        "init_declarator": [Slot("variable", "declarator", "value")],
        "for_range_loop": [Slot("local", "declarator")],
        **each(
            "parameter_declaration optional_parameter_declaration",
            [Slot("parameter", "declarator", "default_value")],
        ),
        "preproc_params": [Slot("parameter", "*")],
        "initializer_pair": [Slot("argument", "designator", "value")],
        "field_expression": [Slot("member", "field", owner="argument")],
        "qualified_identifier": [Slot("member", owner="scope")],
    },
    strings=kinds("string_literal raw_string_literal"),
    functions=kinds("function_definition lambda_expression preproc_function_def"),
    classes=each(_TYPES, "name|^.=type_definition.declarator"),
    wrappers={
        **each("pointer_declarator array_declarator function_declarator", "declarator"),
        **each("reference_declarator parenthesized_declarator field_designator", "last"),
        **each("template_function template_method template_type", "name"),
    },
    calls={"call_expression": "function", "subscript_expression": "argument"},
    imports={"preproc_include": "path", "using_declaration": ""},
    token_lists=kinds("preproc_arg"),
    signatures=kinds("function_declarator"),
)
CPP = C._replace(grammar="cpp")
