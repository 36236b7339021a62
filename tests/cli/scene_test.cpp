#include "support/catch.hpp"
#include "support/shell.hpp"

#include <algorithm>

TEST_CASE("every scene writes every format", "[slow]") {
    const std::string scene =
        GENERATE("forest --counts 1,9", "forest --counts 3 --plants --steps 2", "dungeon --rooms 9",
                 "boids -n 20 --dimensions 3 --noise Worley", "terrain --size 6 --at -9,4",
                 "plant --steps 2 --draw cone", "maze --size 2x3 --solution");
    const auto [output, start] = GENERATE(table<std::string, std::string>({
        {"a.png", "\x89PNG"},
        {"a.GIF --frames 2", "GIF89a"},
        {"a.glb", "glTF"},
        {"a.csv", "Name,Shape,Location,Rotation,Scale,Color,Version\nRow0,"},
    }));
    const Sandbox sandbox;
    const Outcome outcome = sandbox.run("bluebench scene " + scene + " --width 64 -o " + output);
    INFO(scene << ": " << outcome.err);
    REQUIRE(outcome.status == 0);
    CHECK(sandbox.read(output.substr(0, 5)).starts_with(start));
}

TEST_CASE("scene flags may stand on either side of the name, and rules may repeat") {
    const Sandbox sandbox;
    CHECK(sandbox
              .run("bluebench scene --seed 4 -o a.csv plant --steps 3 && "
                   "bluebench scene plant --steps 3 --rule 'X=F+[[X]-X]-F[-FX]+X' --rule F=FF "
                   "--seed 4 --index rtree -o b.csv && cmp a.csv b.csv")
              .status == 0);
}

TEST_CASE("a bad scene gets one line with the cause, and harms no earlier output") {
    const auto [flags, cause] = GENERATE(table<std::string, std::string>({
        {"", "name a scene: forest"},
        {"castle", "castle"},
        {"plant --steps 100", "symbols at step 11"},
        {"plant --axiom X --rule X=XXXXXXXXXX --steps 99", "100000000 symbols at step 8"},
        {"plant --steps 9", "392448 segments"},
        {"plant --steps 0", "nothing is drawn"},
        {"plant --rule 'X=F[+X'", "--rule: unbalanced brackets"},
        {"plant --axiom 'F]['", "symbol 2 of 'F][' closes nothing"},
        {"plant --rule '[=F'", "unbalanced brackets"},
        {"plant --rule XY=F", "not one symbol"},
        {"plant --rule F=F --rule F=FF", "two rules"},
        {"plant --rule 'F=F(2)'", "no parameters"},
        {"plant --angle 22,5", "--angle: '22,5' is not a number"},
        {"plant --light --angle 3", "excludes"},
        {"plant --frames 9", "only a .gif"},
        {"forest --counts 20001", "1 to 20000"},
        {"forest --counts 20000,20000,20000", "the limit is 500000"},
        {"forest --plants --steps 6", "the limit is 500000"},
        {"forest --twist 3", "requires --plants"},
        {"dungeon --rooms 20001", "1 to 20000"},
        {"dungeon --loops 0/0", "--loops: '0/0' is not from 0 to 1"},
        {"dungeon --stage attic", "choose from scatter"},
        {"boids -n 400001", "1 to 400000"},
        {"terrain --size 201", "1 to 200"},
        {"terrain --colours red,blue", "'red' is not a colour"},
        {"terrain --at 5", "--at: '5' is not x,y"},
        {"maze --size 1000,1000", "the limit is 500000"},
        {"maze --title \"$(printf 'caf\\351')\"", "--title: the text is not valid UTF-8"},
        {"plant --rule '`oak`'", "--rule: '`oak`' is not one symbol"},
        {"maze --width 5000", "64 to 4096"},
    }));
    const Sandbox sandbox;
    sandbox.write("kept.png", "earlier");
    const Outcome outcome = sandbox.run("bluebench scene " + flags + " -o kept.png");
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, mentions(cause));
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
    CHECK(sandbox.read("kept.png") == "earlier");
}

TEST_CASE("scene refuses unknown formats and oversized animations") {
    const Sandbox sandbox;
    CHECK_THAT(sandbox.run("bluebench scene maze -o a.obj").err,
               mentions(".png, .gif, .glb or .csv"));
    CHECK_THAT(sandbox.run("bluebench scene boids -n 400000 -o a.gif").err, mentions("in all"));
    CHECK_THAT(sandbox.run("bluebench scene maze --width 4096 -o a.gif").err, mentions("pixels"));
}

TEST_CASE("an animation of too many pixels is refused before it is simulated") {
    const Outcome outcome =
        Sandbox().run("ulimit -t 20; bluebench scene boids -n 5000 --steps 100000 "
                      "--frames 1000 --width 4096 -o a.gif");
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, mentions("--width: 1000 frames of 4096 x"));
}

TEST_CASE("every setting of a scene is a flag, even one with a hyphen") {
    const Sandbox sandbox;
    const std::string scene = GENERATE("forest", "dungeon", "boids", "terrain", "maze", "plant");
    const std::string help = sandbox.run("bluebench scene " + scene + " --help").out;
    CHECK_THAT(help, mentions("--seed"));
    CHECK(help.find("Positionals") == std::string::npos);
    CHECK((scene != "terrain" || help.find("--tree-colour") != std::string::npos));
}
