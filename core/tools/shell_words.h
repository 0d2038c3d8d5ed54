#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace offsetlab::tools {

using Command = std::vector<std::string>;

/// The commands between a line's pipes, each split as a POSIX shell would, but with nothing expanded. A prompt before
/// it and a comment after it are dropped. Throws Exit for what only a real shell could do.
std::vector<Command> pipelineOf(std::string_view line);
/// Quoted, if it would not otherwise come back as one word.
std::string shellWord(std::string_view word);
/// Without the empty pieces.
std::vector<std::string> piecesOf(std::string_view text, char separator);

} // namespace offsetlab::tools
