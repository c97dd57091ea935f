#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <unistd.h>

#include "io/reading.hpp"
#include "support/scratch_folder.hpp"

namespace io_test {
namespace {

namespace fs = std::filesystem;

struct InScratchFolder : bitloom::test::ScratchFolder {
  HostMatrix a = bitloom::from_rows<Host>({"101", "011"});
};

}  // namespace

TEST_CASE_FIXTURE(InScratchFolder, "the extension picks the format to write, and the content the one to read") {
  const std::pair<const char*, MatrixFormat> files[] = {
      {"a", MatrixFormat::text},        {"a.CSV", MatrixFormat::csv}, {"a.mtx", MatrixFormat::matrix_market},
      {"a.alist", MatrixFormat::alist}, {"a.npy", MatrixFormat::npy}, {"a.pbm", MatrixFormat::pbm}};
  for (const auto& [name, format] : files) {
    bitloom::write_matrix(folder / name, a);
    CHECK(content_of(name) == written(a, format));
    fs::rename(folder / name, folder / "misnamed.mtx");
    CHECK((bitloom::read_matrix<Host>(folder / "misnamed.mtx") == a));
  }
  for (const char* name : {"a.npz", "a.txt.bz2", "a.xz", "a.XLS", "a.h5", "a.pgm", "a.parquet"}) {
    CHECK_THROWS_AS(bitloom::write_matrix(folder / name, a), bitloom::ArgumentError);
  }
  CHECK(file_count() == 1);
  for (const char* name : {"a.dat", "a.12", "tmp.Xq3bT9kLw2"}) {
    bitloom::write_matrix(folder / name, a);
    CHECK(content_of(name) == "101\n011\n");
  }
}

TEST_CASE_FIXTURE(InScratchFolder, "a failed write leaves the old file and nothing else") {
  bitloom::write_matrix(folder / "a.alist", a);
  CHECK_THROWS_AS(bitloom::write_matrix(folder / "a.alist", HostMatrix(0, 3)), bitloom::ShapeError);
  CHECK_THROWS_AS(bitloom::write_matrix(folder / "absent" / "a.txt", a), bitloom::FileError);
  CHECK(content_of("a.alist") == written(a, MatrixFormat::alist));
  CHECK(file_count() == 1);
}

TEST_CASE_FIXTURE(InScratchFolder, "replacing a file keeps its permissions and the links to it") {
  std::ofstream(folder / "a.txt") << "old";
  fs::permissions(folder / "a.txt", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("a.txt", folder / "link.txt");
  bitloom::write_matrix(folder / "link.txt", a);
  CHECK(content_of("a.txt") == "101\n011\n");
  CHECK((fs::status(folder / "a.txt").permissions() == (fs::perms::owner_read | fs::perms::owner_write)));
}

TEST_CASE_FIXTURE(InScratchFolder, "a dangling link gets its target, and a loop of links is refused") {
  fs::create_symlink("a.txt", folder / "near.txt");
  fs::create_symlink("near.txt", folder / "far.txt");
  bitloom::write_matrix(folder / "far.txt", a);
  CHECK(content_of("a.txt") == "101\n011\n");
  CHECK(fs::is_symlink(folder / "far.txt"));
  fs::create_symlink("loop.txt", folder / "loop.txt");
  CHECK_THROWS_AS(bitloom::write_matrix(folder / "loop.txt", a), bitloom::FileError);
  CHECK(fs::is_symlink(folder / "loop.txt"));
}

TEST_CASE_FIXTURE(InScratchFolder, "an open descriptor is written where it stands") {
  const int descriptor = open((folder / "log").c_str(), O_CREAT | O_WRONLY, 0600);
  const std::string number = std::to_string(descriptor);
  fs::create_symlink("/dev/fd/" + number, folder / "link");
  for (const fs::path& path : {fs::path("/dev/fd") / number, fs::path("/proc/self/fd") / number, folder / "link"}) {
    bitloom::write_matrix(path, a);
    CHECK(write(descriptor, "-", 1) == 1);
  }
  close(descriptor);
  CHECK(content_of("log") == "101\n011\n-101\n011\n-101\n011\n-");
  CHECK_THROWS_AS(bitloom::write_matrix(folder / "link", a), bitloom::FileError);
}

TEST_CASE_FIXTURE(InScratchFolder, "a draft has no name that a signal could leave behind") {
  const int probe = open(folder.c_str(), O_TMPFILE | O_WRONLY, 0600);
  const bool has_unnamed_files = probe >= 0 && close(probe) == 0;
  bitloom::detail::OutputFile file(folder / "a.txt");
  file.stream() << "draft";
  file.flush();
  CHECK(file_count() == (has_unnamed_files ? 0 : 1));
  file.commit();
  CHECK(content_of("a.txt") == "draft");
  CHECK(file_count() == 1);
}

TEST_CASE_FIXTURE(InScratchFolder, "what cannot be read is named, with the cause") {
  const std::string absent = "cannot read " + (folder / "absent").string() + ": No such file or directory";
  CHECK_THROWS_WITH_AS(bitloom::read_matrix<Host>(folder / "absent"), absent.c_str(), bitloom::FileError);
  const std::string directory = "cannot read " + folder.string() + ": Is a directory";
  CHECK_THROWS_WITH_AS(bitloom::read_matrix<Host>(folder), directory.c_str(), bitloom::FileError);
}

TEST_CASE("a stream that fails is an error") {
  std::ofstream unopened;
  CHECK_THROWS_AS(bitloom::write_matrix(unopened, HostMatrix(1, 1)), bitloom::FileError);
}

TEST_CASE("the size limit is exact in every format") {
  const auto a = bitloom::random_matrix<Host>(10, 65, 1);
  for (const MatrixFormat format : all_formats) {
    CHECK((parse(written(a, format), {.max_bytes = 160}) == a));
    CHECK_THROWS_AS(parse(written(a, format), {.max_bytes = 159}), bitloom::AllocationError);
  }
}

TEST_CASE("a header that claims more than any memory is refused at once") {
  for (const char* header : {"P4\n4000000000 4000000000\n", "4000000000 4000000000\n3 3\n", "P1\n0 9000000000000000\n",
                             "%%MatrixMarket matrix array real general\n9223372036854775807 9223372036854775807\n"}) {
    CHECK(outcome(header).find("needs more than the limit") != std::string::npos);
  }
}

}  // namespace io_test
