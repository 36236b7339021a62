// What passes judgement: on targets, against peers, on whether a build pays, and on the whole.

#include "bluebench/experiments/report/tables.hpp"

#include <fmt/ranges.h>

namespace bluebench::experiments {
namespace {

std::string limits_text(const Target& target) {
    if (target.at_least != 0 && target.at_most != 0) {
        return fmt::format("{} to {}", target.at_least, target.at_most);
    }
    if (target.at_least != 0) {
        return fmt::format("at least {}", target.at_least);
    }
    return target.at_most != 0 ? fmt::format("at most {}", target.at_most) : "";
}

/// What a reader must know to take the figure rightly.
std::string target_caveat(const TargetOutcome& outcome) {
    if (outcome.index_gain && outcome.method_gain) {
        return fmt::format("{} from the index, {} from the method", times_text(outcome.index_gain),
                           times_text(outcome.method_gain));
    }
    if (outcome.mixes_gains) {
        return "mixes an index's gain with a method's";
    }
    return outcome.fit ? "N from " + sizes_text(*outcome.fit) : "";
}

std::string target_source(const TargetOutcome& outcome, const Header& header) {
    if (outcome.value && outcome.target.combine == "mean") {
        return fmt::format("the geometric mean of {}", outcome.problems);
    }
    std::vector<std::string> used;
    for (const Timing& timing : outcome.used) {
        used.push_back(case_text(timing.subject, header));
    }
    const bool is_worst = outcome.value && outcome.target.combine == "worst";
    return fmt::format("{}{}", is_worst ? fmt::format("the worst of {}: ", outcome.problems) : "",
                       fmt::join(used, " over "));
}

std::string shipped_text(const Scorecard& card) {
    return entrant_text(card.entrant) + (settings_of(card.entrant).empty() ? " as shipped" : "");
}

std::string bytes_text(const std::optional<Interval>& bytes) {
    if (!bytes) {
        return "";
    }
    return rounded(bytes->low) == rounded(bytes->high) ? rounded(bytes->low)
                                                       : interval_text({0, bytes});
}

std::string tally_text(const Scorecard& card) {
    std::string text = fmt::format("{} won, {} tied, {} lost", card.count("ours"),
                                   card.count("tie"), card.count("peer"));
    for (const auto& [count, word] :
         {std::pair(card.count("undecided"), "undecided"), std::pair(card.failed, "failed"),
          std::pair(card.unsupported, "not supported")}) {
        text += count > 0 ? fmt::format(", {} {}", count, word) : "";
    }
    return text;
}

Table::Row cost_cells(const std::string& problem, const Timing& timing) {
    return {problem,
            entrant_text(timing.subject),
            timing.build_seconds ? Cell(timing.build_seconds->value, Unit::seconds) : Cell(),
            {timing.value_of("ns_per_operation") / 1e9, Unit::seconds}};
}

/// As in "Targets: 1 missed, 3 met." Empty if no item has a verdict.
template <class Items, class Verdict>
std::string count_verdicts(const char* name, const Items& items, Verdict verdict_of) {
    std::map<std::string, int> counts;
    for (const auto& item : items) {
        ++counts[std::invoke(verdict_of, item)];
    }
    counts.erase("");
    std::string text;
    for (const auto& [verdict, count] : counts) {
        text += fmt::format("{} {} {}", text.empty() ? name : ",", count, verdict);
    }
    return text.empty() ? text : text + ".";
}

std::string race_answer(const SectionFindings& found, const Header& header) {
    if (!found.scorecards.empty()) {
        constexpr std::array leads = {"is faster than", "is slower than", "ties with",
                                      "cannot yet be told from"};
        const Scorecard& card = found.scorecards.front();
        const Estimate speed_up = mean_speed_up(card.duels);
        return fmt::format("{} {} {}: its speed-up is {}, with {}.", entrant_text(card.entrant),
                           leads.at(static_cast<std::size_t>(lead_of(speed_up))), card.opponent,
                           ratio_text(speed_up), tally_text(card));
    }
    const auto status_of_subject = [&](const Timing& one) {
        return picks({{"index", {header.subject}}}, one.subject) ? status_text(one.status) : "";
    };
    if (const std::string cases = count_verdicts("Its cases:", found.timings, status_of_subject);
        !cases.empty()) {
        return header.subject + " has no exact time to set against another index's. " + cases;
    }
    return count_verdicts("Contests:", found.contests, [](const Contest& contest) {
        return contest.verdict() == "won" ? "won by " + contest.ranking[0].subject.text("index")
                                          : contest.verdict();
    });
}

} // namespace

std::vector<std::string> answers_of(const Findings& findings) {
    std::vector<std::string> answers;
    for (const SectionFindings& found : findings.sections) {
        std::vector<std::string> parts = {
            race_answer(found, findings.header()),
            count_verdicts("Targets:", found.targets, &TargetOutcome::verdict)};
        std::erase(parts, "");
        if (!parts.empty()) {
            answers.push_back(fmt::format(
                "{}{}", findings.sections.size() > 1 ? "[" + found.section.name + "] " : "",
                fmt::join(parts, " ")));
        }
    }
    if (const std::vector<Standing>& order = findings.standings; order.size() > 1) {
        answers.insert(
            findings.header().subject.empty() ? answers.begin() : answers.end(),
            fmt::format("On best-candidate {} {}: the next, {}, takes {} as long.", order[0].index,
                        findings.winner().empty() ? "leads, but not yet clearly" : "is the fastest",
                        order[1].index, ratio_text(order[1].over_first)));
    }
    return answers;
}

Table targets_table(const SectionFindings& found, const Header& header) {
    Table table{"Targets",
                "Each is taken within this run, from the fastest case on either side. It is met or "
                "missed only if its whole interval is.",
                {"target", "measured", "wanted", "verdict", "to decide", "note", "from"}};
    for (const TargetOutcome& outcome : found.targets) {
        table.rows.push_back({outcome.target.title,
                              {outcome.value, Unit::none},
                              limits_text(outcome.target),
                              outcome.verdict(),
                              outcome.advice(),
                              target_caveat(outcome),
                              target_source(outcome, header)});
    }
    return table;
}

Table scorecards_table(const SectionFindings& found, const Header& header) {
    Table table{"Speed-ups over all problems",
                "Geometric means, with each problem at the largest N that most indexes finished. A "
                "row is one index at one setting throughout, and its opponent is at its fastest in "
                "each contest.",
                {"index", "against", "speed-up", "on queries alone", "worst", "contests",
                 "bytes a point", "opponent's bytes"}};
    for (const Scorecard& card : found.scorecards) {
        const auto worst = std::ranges::min_element(
            card.duels, {}, [](const Duel& duel) { return duel.speed_up().value; });
        table.rows.push_back({shipped_text(card),
                              card.opponent,
                              {mean_speed_up(card.duels), Unit::ratio},
                              {card.query_speed_up(header), Unit::ratio},
                              {worst->speed_up().value, Unit::ratio},
                              tally_text(card),
                              bytes_text(card.bytes_per_point(&Duel::ours)),
                              bytes_text(card.bytes_per_point(&Duel::peer))});
    }
    return table;
}

Table duels_table(const SectionFindings& found, const Header& header) {
    Table table{"",
                "One index at one setting, against its fastest opponent in each contest.",
                {"problem", "time", "opponent", "its time", "speed-up", "verdict", "to decide"}};
    table.one_unit = true;
    if (found.scorecards.empty()) {
        return table;
    }
    const Scorecard& card = found.scorecards.front();
    for (const Duel& duel : card.duels) {
        const std::string verdict = duel.verdict();
        table.rows.push_back({case_text(duel.ours.subject.without_index(), header),
                              {duel.ours.seconds.value, Unit::seconds},
                              entrant_text(duel.peer.subject),
                              {duel.peer.seconds.value, Unit::seconds},
                              {duel.speed_up(), Unit::ratio},
                              verdict == "peer"   ? "lost"
                              : verdict == "ours" ? "won"
                                                  : verdict,
                              verdict == "undecided" ? advice_text(duel.ours, duel.peer) : ""});
        table.rows.back()[1].is_best = verdict == "ours";
        table.rows.back()[3].is_best = verdict == "peer";
    }
    const std::string bytes = bytes_text(card.bytes_per_point(&Duel::ours));
    table.title =
        fmt::format("{} against {}: {}{}; {}", shipped_text(card), card.opponent,
                    ratio_text(mean_speed_up(card.duels)),
                    bytes.empty() ? "" : ", at " + bytes + " bytes a point", tally_text(card));
    return table;
}

Table payoffs_table(const SectionFindings& found, const Header& header) {
    Table table{
        "When a build pays for itself",
        "The number of queries after which a build and its queries have taken less time "
        "than those of the index it is set against. A scan whose build was not timed is "
        "taken to need none.",
        {"problem", "index", "build", "a query", "against", "pays", "queries", "to decide"}};
    for (const Contest& contest : found.contests) {
        const std::vector<Payoff> payoffs = payoffs_of(contest, header);
        const std::string problem = case_text(contest.problem, header);
        if (!payoffs.empty()) {
            table.rows.push_back(cost_cells(problem, payoffs.front().baseline));
        }
        for (const Payoff& payoff : payoffs) {
            Table::Row& row = table.rows.emplace_back(cost_cells(problem, payoff.entrant));
            row.insert(row.end(), {payoff.baseline.subject.text("index"),
                                   payoff.verdict(),
                                   {payoff.queries(), Unit::count},
                                   payoff.advice()});
        }
    }
    return table;
}

} // namespace bluebench::experiments
