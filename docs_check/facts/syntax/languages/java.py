from docs_check.facts.syntax.language import Language, Slot, each, kinds

_TYPES = "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration"

JAVA = Language(
    "java",
    slots={
        **each(_TYPES, [Slot("class", bases="#superclass+#super_interfaces+#extends_interfaces")]),
        **each("method_declaration constructor_declaration annotation_type_element_declaration", [Slot("method")]),
        "enum_constant": [Slot("field")],
        "variable_declarator": [
            Slot("parameter", within="spread_parameter"),
            Slot("variable", value="value"),
        ],
        **each("enhanced_for_statement catch_formal_parameter resource", [Slot("local")]),
        "assignment_expression": [Slot("assignment", "left", "right")],
        "formal_parameter": [Slot("parameter")],
        "lambda_expression": [Slot("parameter", "parameters")],
        "element_value_pair": [Slot("argument", "key", "value")],
        "field_access": [Slot("member", "field", owner="object")],
        "method_invocation": [Slot("member", owner="object")],
        **each("method_reference scoped_type_identifier", [Slot("member", "last", owner="0")]),
    },
    strings=kinds("string_literal"),
    comments=kinds("line_comment block_comment"),
    functions=kinds("method_declaration constructor_declaration lambda_expression static_initializer"),
    classes=each(_TYPES, "name"),
    wrappers=each("superclass super_interfaces extends_interfaces type_list inferred_parameters", "*"),
    calls={**each("method_invocation annotation", "name"), "object_creation_expression": "type"},
    imports={"import_declaration": "0.scope", "package_declaration": ""},
)
