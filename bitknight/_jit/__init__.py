"""What every kernel stands on: compiling, the disk cache, bit tricks and SIMD."""
