#include "io/reading.hpp"

namespace io_test {

TEST_CASE("text may have any separator and line end") {
  check_all_read_as("101/011", {"101\n011\n", "101\n011", "101\r\n011\r\n", "101\r011\r", "\357\273\277101\n011\n",
                                "1 0 1\n0 1 1\n", " 1  0  1 \n 0  1  1 \n", "1\t0\t1\n0\t1\t1\n", "1,0,1\n0,1,1\n",
                                "1, 0, 1\n0, 1, 1\n", "1;0;1\n0;1;1\n", "1,0,1,\n0,1,1,\n", ",1,0,1\n,0,1,1\n",
                                "\n\n101\n\n011\n\n", "\"1\",\"0\",\"1\"\n\"0\",\"1\",\"1\"\n"});
}

TEST_CASE("bits may be spelt as floats or truth values") {
  check_all_read_as("101/011",
                    {"1.0 0.0 1.0\n-0.0 1. 1.000e+00\n", "True,False,True\nfalse,TRUE,true\n", "1 . 1\n. 1 1\n"});
}

TEST_CASE("brackets are read as programs print them") {
  check_all_read_as("101/011", {"[[1 0 1]\n [0 1 1]]\n", "[[1 0\n  1]\n [0 1\n  1]]\n", "[1 0 1]\n[0 1 1]\n",
                                "[1 0|1]\n[---+-]\n[0 1|1]\n", "[[1, 0, 1], [0, 1, 1]]", "{{1,0,1},{0,1,1}}",
                                "array([[1, 0, 1],\n       [0, 1, 1]], dtype=uint8)\n", "H = [1 0 1; 0 1 1];\n",
                                "GF([[1, 0, 1],\n    [0, 1, 1]], order=2)"});
}

TEST_CASE("a vector that is wrapped inside one bracket is never silently a matrix") {
  CHECK(outcome("[1 0 1\n 0 1 1]\n") == "101/011");
  CHECK(warnings_of("[1 0 1\n 0 1 1]\n").starts_with("input:1: the line break starts a new row"));
  CHECK(warnings_of("H = [\n1 0 1;\n0 1 1;\n];\n").empty());
  check_refusals({{"array([1, 0, 1,\n       0, 1, 1])\n", ":1: a flat list runs over several lines"}});
}

TEST_CASE("comments, titles, headers and row labels are not entries") {
  check_all_read_as(
      "101/011",
      {"# H\n101 # first\n% more\n011\n// end\n", "```\n101\n011\n```\n", "ID,a,b,c\n7,1,0,1\n8,0,1,1\n",
       "row,0,1,2\n0,1,0,1\n1,0,1,1\n", "Unnamed: 0,0,1,2\n0,1,0,1\n1,0,1,1\n", "Unnamed: 0,a,b,c\n0,1,0,1\n1,0,1,1\n",
       "P1 P2 P3\n1 0 1\n0 1 1\n", "Parity checks\n\n101\n011\n", "a,b,c\n1,0,1\n0,1,1\n", "0,1,2\n1,0,1\n0,1,1\n",
       ",0,1,2\n0,1,0,1\n1,0,1,1\n", "   0  1  2\n0  1  0  1\n1  0  1  1\n", "Code 1,,\nx1,x2,x3\n1,0,1\n0,1,1\n",
       "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,0,1\n\"2\",0,1,1\n", "   a  b  c\n0  1  0  1\n1  0  1  1\n",
       "|    | a | b | c |\n|---:|--:|--:|--:|\n|  0 | 1 | 0 | 1 |\n|  1 | 0 | 1 | 1 |\n",
       "| a | b | c |\n|---|---|---|\n| 1 | 0 | 1 |\n| 0 | 1 | 1 |\n"});
  CHECK(warnings_of("a,b\n1,0\n") == "input:1: 'a,b' is taken as a title or header\n");
  CHECK(warnings_of("1,0,\n0,1,\n") == "input:1: the empty cells beside the entries are not taken as columns\n");
  CHECK(warnings_of("# a,b\n1,0\n").empty());
}

TEST_CASE("a first row that could be pandas's header gets a warning, unless the option header settles it") {
  for (const std::string content : {"0,1\n1,1\n1,0\n", "0;1\r\n1;1\r\n1;0\r\n", "0\t1\n1\t1\n1\t0\n",
                                    " 0  1\n 1  1\n 1  0\n", "| 0 | 1 |\n|---|---|\n| 1 | 1 |\n| 1 | 0 |\n"}) {
    CAPTURE(content);
    CHECK(warnings_of(content).starts_with("input:1: the line is read as a row, but pandas"));
    CHECK(outcome(content) == "01/11/10");
    CHECK(outcome(content, {.header = true}) == "11/10");
    CHECK(outcome(content, {.header = false}) == "01/11/10");
    CHECK(warnings_of(content, {.header = false}).empty());
  }
  CHECK(warnings_of("0\n1\n", {.name = "b.csv"}).starts_with("b.csv:1: the line is read as a row"));
  CHECK(outcome("0\n0\n1\n", {.header = true}) == "0/1");
  CHECK(outcome("0,1\n0,1\n1,1\n", {.header = true}) == "01/11");
  CHECK(outcome("1,1\n0,1\n", {.header = true}) == "11/01");
  for (const char* plain : {"0\n1\n", "0,1\n", "0 1\n1 0\n", "1,1\n0,1\n", "0,1,1\n1,0,0\n"})
    CHECK(warnings_of(plain).empty());
}

TEST_CASE("long rows are read in any spelling, and a stray cell in one is still found") {
  struct Spelling {
    std::string zero, one, separator;
  };
  const HostMatrix a = bitloom::random_matrix<Host>(3, 150, 1);
  for (const auto& [zero, one, separator] : {Spelling{"0", "1", ", "},
                                             {"0.0", "1.0", ";"},
                                             {"False", " True", " "},
                                             {"\"0\"", "\"1\"", ","},
                                             {"0.000000e+00", "1.000000e+00", "\t"}}) {
    const auto file_with = [&](const std::string& stray) {
      std::string file;
      for (Index k = 0; k < a.rows() * a.cols(); ++k) {
        file += (a.get(k / a.cols(), k % a.cols()) ? one : zero) + (k == 250 ? stray : "");
        file += (k + 1) % a.cols() == 0 ? "\n" : separator;
      }
      return file;
    };
    CAPTURE(one);
    CHECK((parse(file_with("")) == a));
    for (const std::string& stray : {std::string("5x"), separator + "2", separator + one}) {
      CHECK(outcome(file_with(stray)).starts_with("input:2: "));
    }
  }
}

TEST_CASE("a row of empty cells is padding around the entries, and an error among them") {
  check_all_read_as("101/011",
                    {"1,0,1\n0,1,1\n,,\n,,\n", ",,\n1,0,1\n0,1,1\n", "1,0,1\n \t\n0,1,1\n", "\t1 0 1\n\t\n\t0 1 1\n",
                     "1\t0\t1\n\t# next\n0\t1\t1\n", "|1|0|1|\n|---|---|---|\n|0|1|1|\n"});
  constexpr std::string_view empty_row = ":2: every cell of the row is empty";
  check_refusals({{"1,0,1\n,,\n0,1,1\n", empty_row},
                  {"1;0;1\r\n;;\r\n;;\r\n\r\n0;1;1\r\n", empty_row},
                  {"1\t0\t1\n\t\t\n0\t1\t1\n", empty_row},
                  {"|1|0|\n| | |\n|0|1|\n", empty_row},
                  {"1\n\"\"\n0\n", empty_row},
                  {"1 \"\" 1\n0 \"\" 1\n", ":1: a cell is empty"}});
}

TEST_CASE("an Octave file must hold the rows of one variable") {
  const std::string a = "# name: A\n# type: matrix\n# rows: 2\n# columns: 3\n 1 0 1\n 0 1 1\n\n\n";
  CHECK(outcome("# Created by Octave\n" + a) == "101/011");
  CHECK(outcome(a.substr(0, a.size() - 9)).ends_with("there are 1 rows, but Octave's '# rows:' says 2"));
  check_refusals({{"# name: B\n# type: bool matrix\n# ndims: 2\n 1 2\n 1\n 0\n", ":3: Octave saves this matrix as one"},
                  {a + a, ":9: a second '# name:'"},
                  {"# name: E\n# type: matrix\n# rows: 0\n# columns: 0\n" + a, ":5: a second '# name:'"},
                  {"# name: I\n# type: diagonal matrix\n# rows: 2\n# columns: 2\n1\n1\n", ":2: Octave does not save"}});
}

TEST_CASE("two columns of bits are not taken for an alist") { CHECK(outcome("1 1\n1 0\n0 1\n1 1\n") == "11/10/01/11"); }

TEST_CASE("text that is not plainly a bit matrix is refused with its line") {
  check_refusals({{"", ": the file is empty"},
                  {"# nothing\n", ":1: there are no rows"},
                  {"101\n01\n", ":2: row 2 has 2 entries, but row 1 has 3"},
                  {"101\r\n\r\n0x1\r\n", ":3: '0x1' is not 0 or 1"},
                  {"1 0 2\n", ":1: '2' is not 0 or 1"},
                  {"0 -1 1\n1 0 -1\n", ":1: '-1' is not 0 or 1"},
                  {"1 0.5\n", ":1: '0.5' is not 0 or 1"},
                  {"1,,1\n0,1,1\n", ":1: a cell is empty"},
                  {"| 1 |   | 1 |\n|   | 1 | 1 |\n", ":1: a cell is empty"},
                  {"1.0,0.0,NA\n0.0,1.0,1.0\n", ":1: 'NA' is not 0 or 1"},
                  {"TRUE,FALSE,NA\nTRUE,TRUE,FALSE\n", ":1: 'NA' is not 0 or 1"},
                  {"a,b,c\n1,0,\n0,1,\n", ":2: a column that the header names is empty"},
                  {"1,0,1\n,1,1\n", ":2: a cell is empty"},
                  {"1,0;0,0\n0,0;1,0\n", ":1: the row mixes separators"},
                  {"1,10,0\n0,11,1\n", ":1: a cell such as 10 or 11"},
                  {"1,0\n#N/A,1\n", ":2: '#N/A' is not 0 or 1"},
                  {"x,0\n1,1\n", ":1: the line could be a header or a row"},
                  {",a,b\n1,0,1\n1,1,1\n", ":1: the header marks the first column as row labels"},
                  {"0,1\n1,1\n2,0\n", ":3: '2' is not 0 or 1; if the first column numbers the rows"},
                  {"O110\n1001\n", ":1: 'O110' is not 0 or 1"},
                  {"[[1 0 ... 1]\n [0 1 ... 1]]\n", ":1: the printout is shortened"},
                  {"   0  1  2  ...  9\n0  1  0  1  ...  1\n", ":1: the printout is shortened"},
                  {"GF([[1, 0]], order=7)", ":1: 'order=7)' is not 0 or 1"},
                  {"x,0,1\n0,1,1\n", ":1: 'x' is not 0 or 1"},
                  {"[[1 0]\n [0 1]\n", ":2: the file ends before its brackets close"},
                  {"[[[1 0]]]\n", ":1: the brackets are three deep"},
                  {"[[1 0]]\n[[0 1]]\n", ":2: more follows the bracket"},
                  {"\xff\xfe", ": the file is UTF-16"},
                  {"PK\x03\x04", ": the file is a zip archive"}});
}

TEST_CASE("text and CSV are written a row to a line") {
  const auto a = bitloom::from_rows<Host>({"101", "011"});
  CHECK(written(a, MatrixFormat::text) == "101\n011\n");
  CHECK(written(a, MatrixFormat::csv) == "1,0,1\n0,1,1\n");
  CHECK(written(HostMatrix(0, 3), MatrixFormat::text).empty());
}

}  // namespace io_test
