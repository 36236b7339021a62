#pragma once

// How a case's process hands the core over to the cases that it is compared with.

namespace bluebench::experiments {

/// Short enough that a slow spell of the machine falls on every case alike, and long enough that
/// refilling the caches is a small part of it: 1% to 6% for 10-nearest queries on a k-d tree.
constexpr double turn_seconds = 0.01;

/// The byte that a process sends to the runner as it stops. Any byte in reply resumes it.
enum class Pause : char { end_of_turn = '.', end_of_timing = '!' };

/// Called first in a new process. It returns when the runner gives the first turn.
void await_first_turn(int socket, int core);

/// Ends this turn, and from now on ends one after every `turn_seconds` of CPU time, even in the
/// middle of a run. Stopwatches stand still in between.
void start_taking_turns();
/// Other threads would work on unseen, so while there are any, a turn can end only here.
void end_turn_if_due();
/// Ends the last turn that is timed. The job then gets more time, for checking.
void stop_taking_turns();

} // namespace bluebench::experiments
