from docs_check.facts.syntax.language import Language, Slot, each, kinds

_TYPES = "class_declaration struct_declaration interface_declaration enum_declaration record_declaration"
_METHODS = "method_declaration constructor_declaration local_function_statement"

CSHARP = Language(
    "csharp",
    slots={
        **each(f"{_TYPES} delegate_declaration", [Slot("class", bases="#base_list.*")]),
        **each(_METHODS, [Slot("function")]),
        **each("property_declaration event_declaration enum_member_declaration", [Slot("field", value="value")]),
        "variable_declarator": [Slot("variable", value=">=")],
        "foreach_statement": [Slot("local", "left")],
        **each("declaration_expression declaration_pattern catch_declaration", [Slot("local")]),
        "assignment_expression": [
            Slot("argument", "left", "right", within="initializer_expression"),
            Slot("assignment", "left", "right"),
        ],
        **each("parameter parameter_list", [Slot("parameter", value=">=")]),
        "lambda_expression": [Slot("parameter", "parameters")],
        **each("argument attribute_argument", [Slot("argument", value="last")]),
        "member_access_expression": [Slot("member", owner="expression")],
        "conditional_access_expression": [Slot("member", "#member_binding_expression", owner="0")],
        "qualified_name": [Slot("member", owner="qualifier")],
    },
    strings=kinds("string_literal verbatim_string_literal raw_string_literal interpolated_string_expression"),
    interpolations=kinds("interpolation"),
    functions=kinds(f"{_METHODS} lambda_expression accessor_declaration operator_declaration"),
    classes=each(_TYPES, "name"),
    wrappers=each("generic_name member_binding_expression", "0"),
    calls={
        "invocation_expression": "function",
        "object_creation_expression": "type",
        "element_access_expression": "expression",
        "attribute": "name",
    },
    imports={"using_directive": "last"},
)
