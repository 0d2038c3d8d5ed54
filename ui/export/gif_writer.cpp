#include "ui/export/gif_writer.h"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>

namespace offsetlab {
namespace {

constexpr int paletteSize = 256;

std::span<const QRgb> rowOf(const QImage& image, int y)
{
    return {reinterpret_cast<const QRgb*>(image.constScanLine(y)),
            indexOf(image.width())}; // NOLINT(*-reinterpret-cast)
}

/// Never empty, since a frame needs one pixel at least.
QRect changedPart(const QImage& before, const QImage& after)
{
    if (before.isNull()) {
        return after.rect();
    }
    QRect changed;
    for (int y = 0; y < after.height(); ++y) {
        const std::span<const QRgb> one = rowOf(before, y);
        const std::span<const QRgb> other = rowOf(after, y);
        const auto left = std::ranges::mismatch(one, other).in1 - one.begin();
        const auto right = one.rend() - std::mismatch(one.rbegin(), one.rend(), other.rbegin()).first;
        changed |= left < right ? QRect(static_cast<int>(left), y, static_cast<int>(right - left), 1) : QRect();
    }
    return changed.isEmpty() ? QRect(0, 0, 1, 1) : changed;
}

/// The stage is flat colours, which these keep exactly. Only the edges of letters are rounded.
QList<QRgb> commonestColours(const QImage& image)
{
    std::unordered_map<QRgb, int> counts;
    for (int y = 0; y < image.height(); ++y) {
        const std::span<const QRgb> row = rowOf(image, y);
        for (auto run = row.begin(); run != row.end();) {
            const auto end = std::find_if(run, row.end(), [colour = *run](QRgb each) { return each != colour; });
            counts[*run] += static_cast<int>(end - run);
            run = end;
        }
    }
    std::vector<std::pair<int, QRgb>> ranked;
    ranked.reserve(counts.size());
    for (const auto& [colour, count] : counts) {
        ranked.emplace_back(count, colour);
    }
    std::ranges::sort(ranked, std::greater{});
    QList<QRgb> colours(paletteSize, ranked.front().second);
    for (std::size_t index = 0; index < std::min<std::size_t>(ranked.size(), paletteSize); ++index) {
        colours[static_cast<qsizetype>(index)] = ranked[index].second;
    }
    return colours;
}

int writeTo(GifFileType* file, const GifByteType* bytes, int count)
{
    return static_cast<int>(static_cast<QIODevice*>(file->UserData)->write(QByteArrayView(bytes, count).data(), count));
}

} // namespace

void GifWriter::Close::operator()(GifFileType* file) const
{
    int error = 0;
    EGifCloseFile(file, &error);
}

GifWriter::GifWriter(QIODevice& out, QSize size)
{
    int error = 0;
    m_file.reset(EGifOpen(&out, writeTo, &error));
    if (!m_file) {
        return;
    }
    EGifSetGifVersion(m_file.get(), true);
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> loopForEver{1, 0, 0};
    m_isSound =
        EGifPutScreenDesc(m_file.get(), size.width(), size.height(), 8, 0, nullptr) == GIF_OK
        && EGifPutExtensionLeader(m_file.get(), APPLICATION_EXT_FUNC_CODE) == GIF_OK
        && EGifPutExtensionBlock(m_file.get(), static_cast<int>(application.size()), application.data()) == GIF_OK
        && EGifPutExtensionBlock(m_file.get(), loopForEver.size(), loopForEver.data()) == GIF_OK
        && EGifPutExtensionTrailer(m_file.get()) == GIF_OK;
}

void GifWriter::add(const QImage& frame, Millis shownFor)
{
    const QRect part = changedPart(m_previous, frame);
    m_previous = frame;
    const QImage pixels = frame.copy(part);
    const QList<QRgb> colours = commonestColours(pixels);
    QImage indexed = pixels.convertToFormat(QImage::Format_Indexed8, colours);

    std::array<GifColorType, paletteSize> table{};
    std::ranges::transform(colours, table.begin(), [](QRgb each) {
        return GifColorType{static_cast<GifByteType>(qRed(each)), static_cast<GifByteType>(qGreen(each)),
                            static_cast<GifByteType>(qBlue(each))};
    });
    const ColorMapObject palette{paletteSize, 8, false, table.data()};
    const GraphicsControlBlock timing{DISPOSE_DO_NOT, false, static_cast<int>(shownFor.count() / 10),
                                      NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> control{};
    EGifGCBToExtension(&timing, control.data());
    m_isSound =
        m_isSound && EGifPutExtension(m_file.get(), GRAPHICS_EXT_FUNC_CODE, control.size(), control.data()) == GIF_OK
        && EGifPutImageDesc(m_file.get(), part.x(), part.y(), part.width(), part.height(), false, &palette) == GIF_OK;
    for (int y = 0; y < part.height() && m_isSound; ++y) {
        m_isSound = EGifPutLine(m_file.get(), indexed.scanLine(y), part.width()) == GIF_OK;
    }
}

bool GifWriter::finish()
{
    int error = 0;
    return m_file && EGifCloseFile(m_file.release(), &error) == GIF_OK && m_isSound;
}

} // namespace offsetlab
