"""A few pastes, and a small forum that solves them."""
from .topics import code, topic

MATMUL = """Traceback (most recent call last):
  File "train.py", line 31, in <module>
    logits = head(features)
  File "/opt/conda/lib/python3.10/site-packages/torch/nn/modules/linear.py", line 114, in forward
    return F.linear(input, self.weight, self.bias)
RuntimeError: mat1 and mat2 shapes cannot be multiplied (32x1568 and 784x10)
"""
BAD_LABEL = """../aten/src/ATen/native/cuda/Loss.cu:240: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], \
thread: [3,0,0] Assertion `t >= 0 && t < n_classes` failed.
Traceback (most recent call last):
  File "train.py", line 88, in step
    loss.backward()  # 100% + 5%25 & more
RuntimeError: CUDA error: device-side assert triggered
"""
OUT_OF_MEMORY = """Traceback (most recent call last):
  File "train.py", line 12, in <module>
    out = model(batch)
torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 20.00 MiB. GPU 0 has a total capacity of 7.79 GiB
"""
NO_MODULE = "ModuleNotFoundError: No module named 'einops'\n"
TIMEOUT = """[rank0]:[E301 10:10:00.5 ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: \
WorkNCCL(SeqNum=4, OpType=ALLREDUCE, Timeout(ms)=600000) ran for 600003 milliseconds before timing out.
"""
XID = "[8123.456789] NVRM: Xid (PCI:0000:3b:00): 79, pid=4242, name=python, GPU has fallen off the bus.\n"

FORUM = [
    topic(1, "Linear layer after flatten", code(MATMUL), "<p>Change the layer to nn.Linear(1568, 10).</p>", accepted=2),
    topic(2, "Assert in the loss", code(BAD_LABEL), "<p>Your labels must lie in the range 0 to 9.</p>", accepted=2),
    topic(3, "Memory runs out", code(OUT_OF_MEMORY), "<p>Reduce the batch size to 16.</p>", accepted=2),
    topic(4, "My classifier head fails", "<p>After resizing my pictures:</p>" + code(MATMUL.replace("1568", "99"))),
    topic(5, "How does pin_memory work?", "<p>What does it do?</p>", "<p>It uses page-locked buffers.</p>", accepted=2),
]
