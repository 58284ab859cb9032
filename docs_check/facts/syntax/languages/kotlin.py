from docs_check.facts.syntax.language import Language, Slot, each, kinds

KOTLIN = Language(
    "kotlin",
    slots={
        "function_declaration": [Slot("function", "#simple_identifier")],
        **each(
            "class_declaration object_declaration type_alias",
            [Slot("class", "#type_identifier", bases="#delegation_specifier")],
        ),
        "enum_entry": [Slot("field", "#simple_identifier")],
        "property_declaration": [Slot("variable", "#variable_declaration+#multi_variable_declaration", ">=")],
        "for_statement": [Slot("local", "#variable_declaration+#multi_variable_declaration")],
        "class_parameter": [
            Slot("field", "#binding_pattern_kind.^.<:", ">="),
            Slot("parameter", "<:", ">="),
        ],
        "parameter": [Slot("parameter", "0", "default")],
        "lambda_parameters": [Slot("parameter", "*")],
        "value_argument": [Slot("argument", "<=", ">=")],
        "navigation_expression": [Slot("member", "#navigation_suffix", owner="0")],
        "directly_assignable_expression": [Slot("member", "#navigation_suffix", owner="0")],
        "assignment": [Slot("assignment", "0", "last")],
    },
    strings=kinds("string_literal"),
    comments=kinds("line_comment multiline_comment"),
    interpolations=kinds("interpolated_expression interpolated_identifier"),
    functions=kinds(
        "function_declaration secondary_constructor anonymous_initializer anonymous_function "
        "lambda_literal getter setter"
    ),
    classes=each("class_declaration object_declaration", "#type_identifier"),
    wrappers={
        **each("navigation_suffix multi_variable_declaration", "*"),
        "variable_declaration": "#simple_identifier",
    },
    calls=each("call_expression constructor_invocation indexing_expression", "0"),
    imports={"import_header": "0", "package_header": ""},
    constructors=kinds("secondary_constructor"),
)
