from docs_check.facts.syntax.language import Language, Slot, each, kinds

_TYPES = "class_declaration interface_declaration trait_declaration enum_declaration"

PHP = Language(
    "php",
    slots={
        **each("function_definition method_declaration", [Slot("function")]),
        **each(_TYPES, [Slot("class", bases="#base_clause.*+#class_interface_clause.*")]),
        "const_element": [Slot("variable", "0", "1")],
        "property_element": [Slot("field", value="default_value")],
        "enum_case": [Slot("field", value="value")],
        "assignment_expression": [Slot("variable", "left", "right")],
        **each(
            "simple_parameter variadic_parameter property_promotion_parameter",
            [Slot("parameter", value="default_value")],
        ),
        "array_element_initializer": [Slot("entry", "<=>", ">=>")],
        "argument": [Slot("argument", value="last")],
        **each(
            "member_access_expression member_call_expression nullsafe_member_access_expression "
            "nullsafe_member_call_expression",
            [Slot("member", owner="object")],
        ),
        **each("scoped_call_expression scoped_property_access_expression", [Slot("member", owner="scope")]),
        "class_constant_access_expression": [Slot("member", "last", owner="0")],
    },
    strings=kinds("string encapsed_string heredoc nowdoc"),
    interpolations=kinds("variable_name member_access_expression member_call_expression"),
    functions=kinds("function_definition method_declaration anonymous_function arrow_function"),
    classes=each(f"{_TYPES} anonymous_class", "name"),
    wrappers=each("variable_name by_ref qualified_name", "last"),
    calls={
        **each("member_call_expression scoped_call_expression nullsafe_member_call_expression", "name"),
        **each("function_call_expression object_creation_expression subscript_expression attribute", "0"),
    },
    imports={"namespace_use_declaration": ""},
    constructors=kinds("__construct"),
    bare_strings=kinds("text"),
)
