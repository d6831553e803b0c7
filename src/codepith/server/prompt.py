"""The prompt that opens a conversation."""

_ADVICE = """Work in this repository through codepith. Its brief follows, so there is no need to ask for it.
Trust a note marked current; check one marked stale against the code, then correct it with memory_save and its id.
Find with code_search or search_code, and read with get_symbol_context or read_lines, not whole files.
Ask find_references before changing a symbol, edit with replace_symbol, and review with changed_files.
Before you finish, keep what the next conversation should know with memory_save."""
_UNLISTED = " A tool that is not listed runs through batch."


def start_prompt(profile: str, brief: str, issue: str) -> str:
    task = f"\n\nThe task: {issue.strip()}" if issue.strip() else ""
    return f"{_ADVICE}{_UNLISTED * (profile == 'core')}\n\n{brief}{task}"
