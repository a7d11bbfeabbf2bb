/* Lays a program out so that its memory image is a DOL: a header, the code, and the data. */
ENTRY(_start)

SECTIONS {
  /* The header is three tables, each with a word for 7 sections of code and then 11 of data. */
  .header 0x80003F00 : {
    . = 0x00; LONG(ADDR(.text) - ADDR(.header))
    . = 0x1C; LONG(ADDR(.data) - ADDR(.header))
    . = 0x48; LONG(ADDR(.text))
    . = 0x64; LONG(ADDR(.data))
    . = 0x90; LONG(SIZEOF(.text))
    . = 0xAC; LONG(SIZEOF(.data))
    . = 0xD8; LONG(ADDR(.bss)) LONG(SIZEOF(.bss)) LONG(_start)
    . = 0x100;
  }
  .text : { KEEP(*(.text.start)) *(.text .text.*) . = ALIGN(32); }
  .data : { *(.rodata .rodata.* .data .data.* .sdata .sdata.* .got .got2) . = ALIGN(32); }
  .bss : { bss_start = .; *(.sbss .sbss.* .bss .bss.* COMMON) . = ALIGN(32); bss_end = .; }
  stack_top = . + 0x10000;

  .init_array : { KEEP(*(.init_array*)) }
  ASSERT(SIZEOF(.init_array) == 0, "the runtime does not call the constructors of globals")
  /DISCARD/ : { *(.eh_frame .note.*) }
}
