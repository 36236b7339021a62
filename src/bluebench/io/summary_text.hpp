#pragma once

// The measures of point sets as text (docs/quality.md). The JSON has `version`, `runs`, `count`,
// the five measures, `classes` (each with `name`, `count` and the measures) and `notes`. A measure
// that was left out is null, and a note says why. The CSV has `runs` and `version` columns.

#include "bluebench/analysis/summary.hpp"

namespace bluebench {

std::string summary_table(const QualitySummary& summary);
std::string summary_csv(const QualitySummary& summary);
std::string summary_json(const QualitySummary& summary);

} // namespace bluebench
