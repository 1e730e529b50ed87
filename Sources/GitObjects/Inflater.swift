import CDeflate

/// Inflates zlib streams with libdeflate. It serves one thread at a time.
final class Inflater {
    struct Output {
        let bytes: [UInt8]
        /// The CRC-32 of the input, from its start to the end of the stream.
        let checksum: UInt32
    }

    private let decompressor = libdeflate_alloc_decompressor()

    deinit { libdeflate_free_decompressor(decompressor) }

    /// Reads the stream that follows the first `headerSize` bytes of `input`. Nil unless it is sound and holds exactly
    /// `size` bytes.
    func inflate(_ input: UnsafeRawBufferPointer, after headerSize: Int, size: Int) -> Output? {
        guard let decompressor, let start = input.baseAddress, headerSize < input.count else { return nil }
        var result = LIBDEFLATE_BAD_DATA
        var streamSize = 0
        let bytes = [UInt8](unsafeUninitializedCapacity: size) { output, count in
            result = libdeflate_zlib_decompress_ex(
                decompressor, start + headerSize, input.count - headerSize, output.baseAddress, size, &streamSize, nil)
            count = result == LIBDEFLATE_SUCCESS ? size : 0
        }
        guard result == LIBDEFLATE_SUCCESS else { return nil }
        return Output(bytes: bytes, checksum: libdeflate_crc32(0, start, headerSize + streamSize))
    }
}
