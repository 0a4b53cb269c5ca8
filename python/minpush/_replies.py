"""What a model said, without the chat format around it."""

import re
from collections.abc import Mapping
from typing import Any

# The start of the last turn that a chat template marks as the model's answer.
TURN = re.compile(
    r"<\|im_start\|>assistant\s|<\|start_header_id\|>assistant<\|end_header_id\|>|<start_of_turn>model\s"
    r"|<\|channel\|>final(?:\s*<\|constrain\|>\w+)?<\|message\|>|<[|\uff5c]assistant[|\uff5c]>|\[/INST\]",
    re.I,
)
TURN_END = re.compile(
    r"<[|\uff5c](?:im_end|eot(?:_id)?|eom_id|return|end|endoftext|end.of.(?:text|sentence))[|\uff5c]>"
    r"|</s>|<eos>|<end_of_turn>"
)
TOKEN = re.compile(r"<[|\uff5c][^\s<>]{1,40}[|\uff5c]>|<(?:s|bos|pad)>")


def without_tokens(text: str) -> str:
    """The model's last turn, as a tokenizer's `skip_special_tokens` would leave it."""
    turn = TURN.split(text)[-1]
    # Harmony's other channels hold thoughts, so a text that ends in one was cut off.
    return "" if "<|channel|>" in turn else TOKEN.sub("", TURN_END.split(turn)[0])


def is_chat(answer: Any) -> bool:
    items = answer if isinstance(answer, list) else [answer]
    return bool(items) and all(isinstance(item, Mapping) and "role" in item for item in items)


def last_reply(chat: Any) -> str:
    """The text of the assistant's last message, with any thoughts that a server has split off."""
    messages = [item for item in (chat if isinstance(chat, list) else [chat]) if item["role"] == "assistant"]
    if not messages:
        raise TypeError("this chat has no message with the role 'assistant'; is it the prompt?")
    content = messages[-1].get("content")
    if not isinstance(content, str):
        content = "".join(part.get("text") or "" for part in (() if content is None else content))
    thought = messages[-1].get("reasoning_content")
    return f"<think>{thought}</think>{content}" if thought else content
