/* Made-up logs, for a reader who has no failure at hand. Each has a built-in example thread. */

const TORCH = "/opt/venv/lib/python3.11/site-packages/torch";

/** @type {Sample[]} */
export const SAMPLES = [
  {
    id: "assert",
    name: "A device-side assert",
    log: `epoch 1 | step 180/2400 | loss 2.184 | 412 img/s
epoch 1 | step 200/2400 | loss 2.097 | 415 img/s
../aten/src/ATen/native/cuda/Loss.cu:250: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], thread: [3,0,0] Assertion \`t >= 0 && t < n_classes\` failed.
Traceback (most recent call last):
  File "train.py", line 112, in <module>
    train_one_epoch(model, loader, optimizer)
  File "train.py", line 88, in train_one_epoch
    running_loss += loss.item()
RuntimeError: CUDA error: device-side assert triggered
For debugging consider passing CUDA_LAUNCH_BLOCKING=1
`,
  },
  {
    id: "memory",
    name: "Out of memory on one rank",
    log: `[rank0]: step 40 | loss 1.92 | seq_len 2048
[rank2]: Traceback (most recent call last):
[rank2]:   File "finetune.py", line 203, in <module>
[rank2]:     main()
[rank2]:   File "finetune.py", line 171, in main
[rank2]:     logits = model(batch["input_ids"])
[rank2]:   File "${TORCH}/nn/modules/linear.py", line 125, in forward
[rank2]:     return F.linear(input, self.weight, self.bias)
[rank2]: torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 3.91 GiB. GPU 2 has a total capacity of 39.39 GiB of which 1.12 GiB is free. Of the allocated memory 36.70 GiB is allocated by PyTorch, and 310.00 MiB is reserved by PyTorch but unallocated.
[rank0]: Traceback (most recent call last):
[rank0]:   File "finetune.py", line 174, in main
[rank0]:     loss.backward()
[rank0]: torch.distributed.DistBackendError: NCCL communicator was aborted on rank 0.
Traceback (most recent call last):
  File "${TORCH}/distributed/launcher/api.py", line 269, in launch_agent
    raise ChildFailedError(
torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
finetune.py FAILED
`,
  },
  {
    id: "shapes",
    name: "Shapes that don't fit",
    log: `Traceback (most recent call last):
  File "evaluate.py", line 54, in <module>
    scores = model(images)
  File "models/classifier.py", line 31, in forward
    return self.head(features.flatten(1))
  File "${TORCH}/nn/modules/linear.py", line 125, in forward
    return F.linear(input, self.weight, self.bias)
RuntimeError: mat1 and mat2 shapes cannot be multiplied (64x25088 and 512x100)
`,
  },
];
