#include "bluebench/messages/errors.hpp"

namespace bluebench {

std::string respell_settings(std::string_view message,
                             const std::function<std::string(const std::string&)>& spelling) {
    std::string respelt;
    while (!message.empty()) {
        const std::size_t end = message.front() == '`'
                                    ? message.find_first_not_of("abcdefghijklmnopqrstuvwxyz_-", 1)
                                    : 0;
        if (end > 1 && end != std::string_view::npos && message[end] == '`') {
            respelt += spelling(std::string(message.substr(1, end - 1)));
            message.remove_prefix(end + 1);
        } else {
            respelt += message.front();
            message.remove_prefix(message.starts_with("``") ? 2 : 1);
        }
    }
    return respelt;
}

std::string verbatim(std::string_view text) {
    std::string doubled;
    for (const char letter : text) {
        doubled.append(letter == '`' ? 2 : 1, letter);
    }
    return doubled;
}

} // namespace bluebench
