//! Limits on input. Past one of them, Probus refuses with a message.

/// The largest source file, in bytes.
pub const FILE_BYTES: u64 = 64 << 20;

/// How deep constructs may nest.
pub const NESTING: usize = 1_000;

/// The largest integer that is computed, in bits.
pub const INTEGER_BITS: usize = 1 << 16;

/// The stack of each thread that walks trees or terms. It is address space: only the part in use takes memory.
pub const STACK_BYTES: usize = 1 << 30;
