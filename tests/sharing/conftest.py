from tests.support.importing import library, pool, room

__all__ = ["library", "pool", "room"]
