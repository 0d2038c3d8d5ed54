#include "core/gateway/compression.h"

#include "core/gateway/fields.h"

#define ZLIB_CONST
#include <lz4frame.h>
#include <snappy.h>
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>
#include <span>

namespace offsetlab::gateway {

namespace {

struct Turn {
    std::size_t read = 0;
    std::size_t written = 0;
    bool isAtEnd = false;
};

/// Drives a library's streaming decoder, which `turn` calls once.
template <typename Decode>
std::string drain(std::string_view bytes, std::int64_t most, const Decode& turn)
{
    std::string whole;
    std::array<char, 32'768> buffer{};
    for (bool isAtEnd = false; !isAtEnd || !bytes.empty();) {
        const Turn done = turn(bytes, std::span<char>(buffer));
        requireWellFormed(done.read + done.written > 0);
        bytes.remove_prefix(done.read);
        whole.append(buffer.data(), done.written);
        objectUnless(std::ssize(whole) <= most, Complaint::Reason::ExpandsTooFar);
        isAtEnd = done.isAtEnd;
    }
    return whole;
}

void requireMemory(bool wasFound)
{
    if (!wasFound) {
        throw std::bad_alloc();
    }
}

std::string fromGzip(std::string_view bytes, std::int64_t most)
{
    constexpr int gzipHeader = 16;
    z_stream stream{};
    requireMemory(inflateInit2(&stream, MAX_WBITS + gzipHeader) == Z_OK);
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
    return drain(bytes, most, [&stream](std::string_view in, std::span<char> out) {
        stream.next_in = reinterpret_cast<const Bytef*>(in.data());
        stream.avail_in = static_cast<uInt>(in.size());
        stream.next_out = reinterpret_cast<Bytef*>(out.data());
        stream.avail_out = static_cast<uInt>(out.size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        requireWellFormed(status == Z_OK || status == Z_STREAM_END);
        return Turn{in.size() - stream.avail_in, out.size() - stream.avail_out, status == Z_STREAM_END};
    });
}

std::string fromLz4(std::string_view bytes, std::int64_t most)
{
    LZ4F_dctx* context = nullptr;
    requireMemory(LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION)) == 0);
    const std::unique_ptr<LZ4F_dctx, decltype(&LZ4F_freeDecompressionContext)> owner(context,
                                                                                     LZ4F_freeDecompressionContext);
    return drain(bytes, most, [context](std::string_view in, std::span<char> out) {
        Turn turn{in.size(), out.size()};
        const std::size_t wanted = LZ4F_decompress(context, out.data(), &turn.written, in.data(), &turn.read, nullptr);
        requireWellFormed(LZ4F_isError(wanted) == 0);
        turn.isAtEnd = wanted == 0;
        return turn;
    });
}

std::string fromZstd(std::string_view bytes, std::int64_t most)
{
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    requireMemory(context != nullptr);
    return drain(bytes, most, [&context](std::string_view in, std::span<char> out) {
        ZSTD_inBuffer source{in.data(), in.size(), 0};
        ZSTD_outBuffer target{out.data(), out.size(), 0};
        const std::size_t wanted = ZSTD_decompressStream(context.get(), &target, &source);
        requireWellFormed(ZSTD_isError(wanted) == 0);
        return Turn{source.pos, target.pos, wanted == 0};
    });
}

void appendSnappyBlock(std::string_view block, std::int64_t most, std::string& whole)
{
    std::size_t size = 0;
    requireWellFormed(snappy::GetUncompressedLength(block.data(), block.size(), &size));
    objectUnless(whole.size() + size <= indexOf(most), Complaint::Reason::ExpandsTooFar);
    whole.resize(whole.size() + size);
    requireWellFormed(snappy::RawUncompress(block.data(), block.size(), &whole[whole.size() - size]));
}

// Java's client wraps its blocks in xerial's framing, and librdkafka sends one bare block.
std::string fromSnappy(std::string_view bytes, std::int64_t most)
{
    constexpr std::int64_t xerialHeader = 16;
    std::string whole;
    if (!bytes.starts_with("\x82SNAPPY")) {
        appendSnappyBlock(bytes, most, whole);
        return whole;
    }
    FieldReader in(bytes);
    for (in.take(xerialHeader); !in.rest().empty();) {
        appendSnappyBlock(in.blob(), most, whole);
    }
    return whole;
}

} // namespace

std::string decompress(Codec codec, std::string_view bytes, std::int64_t most)
{
    switch (codec) {
    case Codec::None:
        objectUnless(std::ssize(bytes) <= most, Complaint::Reason::ExpandsTooFar);
        return std::string(bytes);
    case Codec::Gzip: return fromGzip(bytes, most);
    case Codec::Snappy: return fromSnappy(bytes, most);
    case Codec::Lz4: return fromLz4(bytes, most);
    case Codec::Zstd: return fromZstd(bytes, most);
    }
    throw MalformedBytes();
}

} // namespace offsetlab::gateway
