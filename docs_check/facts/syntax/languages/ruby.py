from docs_check.facts.syntax.language import Language, Slot, each, kinds

RUBY = Language(
    "ruby",
    slots={
        **each("method singleton_method alias", [Slot("method")]),
        **each("class module", [Slot("class", bases="superclass.*")]),
        **each(
            "assignment operator_assignment",
            [
                Slot("field", "left.=instance_variable|left.=class_variable", "right"),
                Slot("variable", "left", "right"),
            ],
        ),
        **each("method_parameters block_parameters lambda_parameters", [Slot("parameter", "*")]),
        **each("optional_parameter keyword_parameter", [Slot("parameter", value="value")]),
        "pair": [
            Slot("argument", "key", "value", within="argument_list"),
            Slot("key", "key.=hash_key_symbol", "value"),
            Slot("entry", "key", "value"),
        ],
        "call": [Slot("member", "method", owner="receiver")],
        "scope_resolution": [Slot("member", owner="scope")],
    },
    strings=kinds("string simple_symbol delimited_symbol bare_string bare_symbol heredoc_body subshell regex"),
    comments=kinds("comment uninterpreted"),
    interpolations=kinds("interpolation"),
    functions=kinds("method singleton_method block do_block lambda"),
    classes=each("class module", "name"),
    wrappers=each(
        "setter left_assignment_list right_assignment_list splat_parameter hash_splat_parameter block_parameter",
        "*",
    ),
    calls={"call": "method", "element_reference": "object"},
    constructors=kinds("initialize"),
    declaring={
        **each("attr_accessor attr_reader attr_writer", "field"),
        **each("alias_method define_method", "method"),
    },
)
