"""A small forum whose figures are known."""
from .topics import code, post, topic

OOM = "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB"
SHAPES = "RuntimeError: mat1 and mat2 shapes cannot be multiplied (8x300 and 200x10)"


def resolved(number, error, month, hours):
    answer = post("<p>Reduce the batch size.</p>" if error == OOM else "<p>It is the layer.</p>",
                  created_at=f"2024-{month:02}-01T{hours:02}:00:00Z")
    return topic(number, f"Trouble {number}", code(error), answer, accepted=2,
                 created_at=f"2024-{month:02}-01T00:00:00Z")


def small_forum(chats):
    """Four threads with an error, and `chats` without."""
    return [
        resolved(1, OOM, month=1, hours=2), resolved(2, OOM, month=3, hours=4), resolved(3, SHAPES, month=3, hours=1),
        topic(4, "Trouble 4", code(SHAPES), created_at="2024-03-02T00:00:00Z"),
        *(topic(100 + i, f"Chat {i}", "<p>Hello.</p>", created_at="2024-02-01T00:00:00Z") for i in range(chats)),
    ]
