//! Large blocks of memory.

/// Asks the system to back all the room of `values` with huge pages, if it is large. Call it before that is written.
///
/// Linux otherwise finds new memory 4 KiB at a time, which takes longer than decoding a picture into it.
pub fn with_huge_pages<T>(values: Vec<T>) -> Vec<T> {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let (start, bytes) = (values.as_ptr().cast::<u8>(), values.capacity() * size_of::<T>());
        if bytes >= 2 * HUGE_PAGE {
            let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
            let (first, length) = (start.wrapping_add(skipped).cast_mut(), (bytes - skipped) / HUGE_PAGE * HUGE_PAGE);
            // SAFETY: the range is whole pages of the vector's own memory, and this advice changes none of its bytes.
            // A system with no huge pages refuses it, which does no harm.
            #[allow(unsafe_code, reason = "a system call")]
            unsafe {
                libc::madvise(first.cast(), length, libc::MADV_HUGEPAGE)
            };
        }
    }
    values
}
