// The entry point. A loader leaves the CPU with its memory mapped and its caches on.
  .section .text.start, "ax"
  .globl _start, loader_arguments
  .type _start, @function
_start:
  b 1f
  // As in devkitPro's programs, this mark asks the loader to fill in the block after it.
  .ascii "_arg"
loader_arguments:
  .long 0, 0, 0, 0, 0, 0

  // The first stack frame has a null link, which ends a backtrace.
1:lis 1, stack_top@ha
  addi 1, 1, stack_top@l
  li 0, 0
  stwu 0, -16(1)

  // The FPU is switched on, and interrupts off.
  mfmsr 3
  ori 3, 3, 0x2000
  rlwinm 3, 3, 0, 17, 15
  mtmsr 3

  // The variables are zeroed and flushed, since the GPU uses some of them.
  lis 3, bss_start@ha
  addi 3, 3, bss_start@l
  lis 4, bss_end@ha
  addi 4, 4, bss_end@l
  b 3f
2:dcbz 0, 3
  dcbf 0, 3
  addi 3, 3, 32
3:cmplw 3, 4
  blt 2b
  sync

  bl main
  bl exit
  .size _start, . - _start
