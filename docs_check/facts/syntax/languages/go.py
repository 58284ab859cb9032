from docs_check.facts.syntax.language import Language, Slot, each, kinds

GO = Language(
    "go",
    slots={
        "function_declaration": [Slot("function")],
        "method_declaration": [Slot("method", owner="receiver.0.type")],
        "method_elem": [Slot("method")],
        **each(
            "type_spec type_alias",
            [Slot("class", bases="type.#field_declaration_list.*.!name.type|type.#type_elem")],
        ),
        "field_declaration": [Slot("field")],
        **each("const_spec var_spec", [Slot("variable", value="value")]),
        "short_var_declaration": [Slot("variable", "left", "right")],
        "range_clause": [Slot("variable", "left")],
        "assignment_statement": [Slot("reference", "left", "right")],
        **each("parameter_declaration variadic_parameter_declaration", [Slot("parameter")]),
        "keyed_element": [Slot("argument", "key", "value")],
        "selector_expression": [Slot("member", "field", owner="operand")],
        "qualified_type": [Slot("member", owner="package")],
    },
    strings=kinds("interpreted_string_literal raw_string_literal"),
    functions=kinds("function_declaration method_declaration func_literal method_elem function_type"),
    classes={"type_spec": "name"},
    wrappers=each("expression_list literal_element", "*"),
    calls={"call_expression": "function", "index_expression": "operand", "composite_literal": "type"},
    imports={"import_spec": "path"},
    struct_tag_parent="field_declaration",
)
