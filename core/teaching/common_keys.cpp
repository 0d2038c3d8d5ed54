#include "core/teaching/common_keys.h"

#include "core/files/quantities.h"

#include <fmt/format.h>

namespace offsetlab {

std::set<Control> readControls(TableReader& reader, std::string_view key)
{
    std::set<Control> controls;
    for (const std::string& name : reader.texts(key).value_or(std::vector<std::string>())) {
        controls.insert(
            idAt<Control>(reader.reference(key, folded(name), "control", {controlNames.begin(), controlNames.end()})));
    }
    return controls;
}

WindowParts readWindowParts(TableReader& reader, WindowParts windowParts)
{
    for (const Control control : readControls(reader, "show")) {
        windowParts.add(control);
    }
    for (const Control control : readControls(reader, "hide")) {
        windowParts.controls.erase(control);
    }
    windowParts.panel = readNamed<Panel>(reader, "panel", panelNames).value_or(windowParts.panel);
    windowParts.view = readNamed<StageView>(reader, "view", stageViewNames).value_or(windowParts.view);
    windowParts.isPlain = reader.flag("plain").value_or(windowParts.isPlain);
    return windowParts;
}

std::string readProse(TableReader& reader, std::string_view key)
{
    std::string text = reader.required(key, reader.text(key));
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
        reader.fail(key, fmt::format("{} is empty", key));
    }
    return brief(reader, key, text);
}

std::string brief(const TableReader& reader, std::string_view key, std::string text)
{
    constexpr std::size_t longest = 3000;
    if (text.size() > longest) {
        reader.fail(key,
                    fmt::format("{} can have {} bytes at most; split it over several steps or hints", key, longest));
    }
    return text;
}

} // namespace offsetlab
