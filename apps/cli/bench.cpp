// `scoria bench`: runs the cases of bench/ and prints their figures.

#include "commands.h"
#include "terminal.h"

#include "bench/cases.h"
#include "scene/output/report.h"
#include "scene/text.h"

#include <nlohmann/json.hpp>

namespace scoria::cli {
namespace {

using namespace scene;
using Json = nlohmann::ordered_json;

void print_result(const std::string& name, const bench::Result& result) {
    print_line(concat(name, " (", result.simd, ")"));
    std::vector<std::vector<std::string>> rows;
    for (const bench::Figure& figure : result.figures) {
        const std::string number =
            figure.value >= 1000 ? to_text(std::llround(figure.value)) : to_text(figure.value, 3);
        rows.push_back({figure.label, concat(number, " ", figure.unit)});
    }
    for (const StepLog::Stage& stage : result.stages) {
        rows.push_back({"  " + stage.name, concat(to_text(stage.milliseconds, 3), " ms")});
    }
    rows.push_back({"hash", hash_text(result.hash)});
    print_table(rows, "  ");
    std::fflush(stdout);
}

Json to_json(const bench::Result& result) {
    Json json{{"simd", result.simd}, {"hash", hash_text(result.hash)}};
    for (const bench::Figure& figure : result.figures) {
        json[figure.key] = figure.value;
    }
    for (const StepLog::Stage& stage : result.stages) {
        json["stage_ms"][stage.name] = stage.milliseconds;
    }
    return json;
}

} // namespace

void run_benchmarks(const SceneOptions& options, const std::vector<std::string>& cases, bool json) {
    Host host = options.host;
    std::vector<std::string> names = cases.empty() ? bench::Benchmarks::names() : cases;
    if (names == std::vector<std::string>{"all"}) {
        // The cases for a GPU open it themselves, and the rest stay on the CPU.
        host.device = nullptr;
        names = options.on_gpu ? bench::Benchmarks::names(true) : bench::Benchmarks::names();
        if (!options.on_gpu) {
            names.emplace_back("draw-wheel");
            print_warning("the cases for a GPU are left out; add --device gpu to run them too");
        }
    }
    bench::Benchmarks benchmarks(host, options.settings);
    for (const std::string& name : names) {
        benchmarks.validate(name);
    }
    Json results = Json::object();
    for (const std::string& name : names) {
        const bench::Result result = benchmarks.run(name);
        if (json) {
            results[name] = to_json(result);
        } else {
            print_result(name, result);
        }
    }
    if (json) {
        print_line(results.dump(2, ' ', false, Json::error_handler_t::replace));
    }
}

} // namespace scoria::cli
