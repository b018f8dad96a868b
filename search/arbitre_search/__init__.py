"""Which rules answer this? The query language, ranking and disputes."""

from arbitre_search.fts import match_expression
from arbitre_search.knowledge_base import KnowledgeBase

__all__ = ["KnowledgeBase", "match_expression"]
