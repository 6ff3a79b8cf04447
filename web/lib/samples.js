/* Made-up logs, for a reader who has no failure at hand. Each has a built-in example thread. */

const TORCH = "/opt/venv/lib/python3.11/site-packages/torch";

/** Four nodes' logs. A rank of the third runs out of memory, and all the others wait for it. */
function jobFiles() {
  /** @param {number} rank */
  const training = (rank) =>
    `[rank${rank}]: step 1180 | loss 1.94 | seq_len 2048\n[rank${rank}]: step 1190 | loss 1.92 | seq_len 8192\n`;
  /** @param {number} rank */
  const timeout = (rank) =>
    `[rank${rank}]:[E312 03:24:07.118 ProcessGroupNCCL.cpp:632] [Rank ${rank}] Watchdog caught collective operation timeout: ` +
    "WorkNCCL(SeqNum=9141, OpType=ALLREDUCE, NumelIn=4194304, NumelOut=4194304, Timeout(ms)=600000) ran for 600021 milliseconds before timing out.\n";
  const failure = `Traceback (most recent call last):
  File "finetune.py", line 171, in main
    logits = model(batch["input_ids"])
  File "${TORCH}/nn/modules/linear.py", line 125, in forward
    return F.linear(input, self.weight, self.bias)
torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 3.91 GiB. GPU 5 has a total capacity of 79.15 GiB of which 1.12 GiB is free.`;
  const nodes = [0, 1, 2, 3].map((node) => {
    const ranks = Array.from({ length: 8 }, (_, gpu) => 8 * node + gpu);
    const lines = ranks.map(training);
    if (ranks.includes(21)) lines.push(`${failure.replace(/^/gm, "[rank21]: ")}\n`);
    return [`gpu-04${node + 1}.log`, [...lines, ...ranks.filter((rank) => rank !== 21).map(timeout)].join("")];
  });
  return nodes.map(([name, log]) => new File([log], name));
}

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
  { id: "memory", name: "A job of 32 ranks", log: "", files: jobFiles() },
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
