#include "core/protocol/calls.h"

#include <boost/locale/encoding_utf.hpp>

namespace offsetlab {

std::string legible(std::string_view name)
{
    std::string text = boost::locale::conv::utf_to_utf<char>(name.data(), name.data() + name.size());
    std::erase_if(text, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; });
    return text;
}

} // namespace offsetlab
