// Failure counts from the literature, which the plot shows and the tests reproduce.
#pragma once

#include <string>
#include <vector>

#include <bitloom/analysis/campaign.hpp>

namespace cli {

struct PublishedCounts {
  std::string source;
  std::vector<bitloom::dfr::Point> points;
};

/// Those for the campaign's decoder, weight and errors, if there are any.
inline PublishedCounts published_counts(const bitloom::dfr::Campaign& campaign) {
  using bitloom::dfr::Decoder;
  if (campaign.decoder == Decoder::bike && campaign.level == 1 && campaign.weight == 142 && campaign.errors == 134) {
    return {"Paiva and Terada 2022",
            {{9601, 100'000, 74'303}, {9701, 100'000, 33'302}, {9801, 1'000'000, 60'622}, {9901, 10'000'000, 45'608}}};
  }
  if (campaign.decoder == Decoder::bgf_model && campaign.weight == 30 && campaign.errors == 18) {
    return {"Arpin et al. 2022",
            {{443, 10'000, 3289},
             {467, 10'000, 850},
             {491, 100'000, 1524},
             {523, 1'000'000, 946},
             {541, 1'000'000, 164},
             {557, 10'000'000, 177},
             {587, 100'000'000, 128},
             {613, 100'000'000, 61},
             {659, 100'000'000, 35},
             {701, 100'000'000, 20},
             {827, 100'000'000, 7}}};
  }
  return {};
}

}  // namespace cli
