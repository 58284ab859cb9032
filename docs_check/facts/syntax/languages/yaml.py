from docs_check.facts.syntax.language import Language, Slot, each, kinds

YAML = Language(
    "yaml",
    slots=each("block_mapping_pair flow_pair", [Slot("key", "key", "value")]),
    strings=kinds("plain_scalar single_quote_scalar double_quote_scalar block_scalar"),
    wrappers=each("flow_node block_node", "last"),
)
