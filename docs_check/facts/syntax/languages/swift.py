from docs_check.facts.syntax.language import Language, Slot, each, kinds

SWIFT = Language(
    "swift",
    slots={
        **each("function_declaration protocol_function_declaration", [Slot("function", "#simple_identifier")]),
        # An extension names its type with another kind of node.
        **each(
            "class_declaration protocol_declaration typealias_declaration associatedtype_declaration",
            [Slot("class", "#type_identifier", bases="#inheritance_specifier")],
        ),
        "enum_entry": [Slot("field", value="raw_value")],
        **each("property_declaration protocol_property_declaration", [Slot("variable", value="value")]),
        "for_statement": [Slot("local", "item")],
        "assignment": [Slot("assignment", "target", "result")],
        **each("parameter lambda_parameter", [Slot("parameter", "#simple_identifier", "default")]),
        "value_argument": [Slot("argument", value="value")],
        "navigation_expression": [Slot("member", "suffix", owner="target")],
    },
    strings=kinds("line_string_literal multi_line_string_literal raw_string_literal"),
    comments=kinds("comment multiline_comment"),
    interpolations=kinds("interpolated_expression"),
    functions=kinds(
        "function_declaration protocol_function_declaration init_declaration deinit_declaration "
        "lambda_literal computed_property subscript_declaration"
    ),
    classes=each("class_declaration protocol_declaration", "name"),
    wrappers=each("pattern navigation_suffix value_argument_label directly_assignable_expression", "last"),
    calls=each("call_expression constructor_expression attribute", "0"),
    imports={"import_declaration": "last"},
    constructors=kinds("init_declaration"),
)
