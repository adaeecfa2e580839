#include "ui/connections/savedpasswords.h"

namespace starwright {

SavedPasswords &SavedPasswords::instance()
{
    static SavedPasswords passwords;
    return passwords;
}

} // namespace starwright
