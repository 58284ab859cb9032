from docs_check.facts.syntax.language import Language, Slot, each, kinds

RUST = Language(
    "rust",
    slots={
        **each("function_item function_signature_item macro_definition", [Slot("function")]),
        **each("struct_item enum_item union_item type_item associated_type mod_item", [Slot("class")]),
        "trait_item": [Slot("class", bases="bounds.*")],
        **each("field_declaration enum_variant", [Slot("field", value="value")]),
        **each("const_item static_item", [Slot("variable", value="value")]),
        "let_declaration": [Slot("variable", "pattern", "value")],
        **each("let_condition for_expression", [Slot("local", "pattern")]),
        "parameter": [Slot("parameter", "pattern")],
        "closure_parameters": [Slot("parameter", "*")],
        "field_pattern": [Slot("parameter")],
        "field_initializer": [Slot("argument", "field", "value")],
        "shorthand_field_initializer": [Slot("argument", "last")],
        "field_expression": [Slot("member", "field", owner="value")],
        **each("scoped_identifier scoped_type_identifier", [Slot("member", owner="path")]),
    },
    strings=kinds("string_literal raw_string_literal"),
    comments=kinds("line_comment block_comment"),
    functions=kinds("function_item function_signature_item closure_expression"),
    classes={**each("struct_item enum_item union_item trait_item", "name"), "impl_item": "type"},
    wrappers={
        **each("tuple_pattern mut_pattern ref_pattern reference_pattern slice_pattern", "*"),
        "tuple_struct_pattern": "rest",
        "reference_type": "type",
    },
    calls={
        "call_expression": "function",
        "macro_invocation": "macro",
        "struct_expression": "name",
        **each("attribute index_expression", "0"),
    },
    imports={"use_declaration": "argument.path", "extern_crate_declaration": "name"},
    token_lists=kinds("token_tree"),
)
