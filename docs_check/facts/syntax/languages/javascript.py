from docs_check.facts.syntax.language import Language, Slot, each, kinds

JAVASCRIPT = Language(
    "javascript",
    slots={
        **each("function_declaration generator_function_declaration function_signature", [Slot("function")]),
        "function_expression": [Slot("function")],
        **each(
            "class class_declaration abstract_class_declaration",
            [Slot("class", bases="#class_heritage.*")],
        ),
        "interface_declaration": [Slot("class", bases="#extends_type_clause.*")],
        **each("enum_declaration type_alias_declaration internal_module", [Slot("class")]),
        "method_definition": [Slot("key", within="object"), Slot("method")],
        **each("method_signature abstract_method_signature", [Slot("method")]),
        "field_definition": [Slot("variable", "property", "value")],
        **each("public_field_definition variable_declarator", [Slot("variable", value="value")]),
        **each("property_signature enum_assignment enum_body", [Slot("field", value="value")]),
        "for_in_statement": [Slot("local", "left")],
        "catch_clause": [Slot("local", "parameter")],
        "assignment_expression": [Slot("assignment", "left", "right")],
        "formal_parameters": [Slot("parameter", "*")],
        "arrow_function": [Slot("parameter", "parameter")],
        **each("required_parameter optional_parameter", [Slot("parameter", "pattern", "value")]),
        **each("assignment_pattern object_assignment_pattern", [Slot("parameter", "left", "right")]),
        "object_pattern": [Slot("parameter", "*")],
        "pair_pattern": [Slot("parameter", "key", "value.right"), Slot("variable", "value")],
        "pair": [Slot("key", "key", "value")],
        "object": [Slot("key", "#shorthand_property_identifier")],
        "jsx_attribute": [Slot("argument", "0", "1")],
        "member_expression": [Slot("member", "property", owner="object")],
        "nested_type_identifier": [Slot("member", owner="module")],
    },
    strings=kinds("string template_string"),
    comments=kinds("comment hash_bang_line"),
    interpolations=kinds("template_substitution"),
    functions=kinds(
        "function_declaration generator_function_declaration function_expression generator_function "
        "arrow_function method_definition function_signature method_signature abstract_method_signature "
        "function_type call_signature construct_signature class_static_block"
    ),
    classes=each(
        "class class_declaration abstract_class_declaration interface_declaration enum_declaration "
        "type_alias_declaration",
        "name",
    ),
    wrappers={
        **each("array_pattern rest_pattern implements_clause jsx_expression", "*"),
        **each("as_expression satisfies_expression", "0"),
        "extends_clause": "value",
    },
    calls={
        "call_expression": "function",
        "new_expression": "constructor",
        "subscript_expression": "object",
        **each("jsx_opening_element jsx_self_closing_element", "name"),
    },
    imports={"import_statement": "source", **each("export_clause namespace_export", "^.source")},
    bare_strings=kinds("jsx_text regex_pattern"),
    constructors=kinds("constructor"),
)
TYPESCRIPT = JAVASCRIPT._replace(grammar="typescript")
TSX = JAVASCRIPT._replace(grammar="tsx")
