"""The files that an agent is given, and the throwaway folders that hold them."""
