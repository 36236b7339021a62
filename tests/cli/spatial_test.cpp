#include "io/sample_clouds.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

#include <algorithm>

namespace {

/// A cube of quads, whose top has colour, and a cloud with properties besides its places.
struct Models : Sandbox {
    Models() {
        std::string cube;
        for (int corner = 0; corner < 8; ++corner) {
            cube += "v " + std::to_string(corner % 2) + " " + std::to_string(corner / 2 % 2) +
                    (corner < 4 ? " 0 0 0 0\n" : " 1 1 1 1\n");
        }
        write("cube.obj",
              cube + "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n");
        write("cloud.ply", "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\n"
                           "property float y\nproperty float z\nproperty uchar class\n"
                           "property list uchar int tags\nend_header\n"
                           "0 0 0 7 0\n1 0 0 8 1 5\n9 0 0.50 9 2 5 6\n4 0 0 10 0\n");
    }

    /// The first number with that name in what `analyze --json` prints.
    double measured(const std::string& arguments, const std::string& name = "min_distance") const {
        const Outcome outcome = run("bluebench analyze --json " + arguments);
        INFO(outcome.err);
        REQUIRE(outcome.status == 0);
        return std::stod(outcome.out.substr(outcome.out.find(name + "\":") + name.size() + 2));
    }
};

} // namespace

TEST_CASE("sample and analyze work on a mesh, in each format") {
    const Models models;
    const std::string sample = "bluebench sample --mesh cube.obj -n 500 --ratio 1:4 ";
    const Outcome printed = models.run(sample);
    CHECK(printed.out.starts_with("x,y,z,class,face,nx,ny,nz,b0,b1,b2\n"));
    CHECK(std::ranges::count(printed.out, '\n') == 501);
    CHECK(printed.out.starts_with(
        models.run("bluebench sample --mesh cube.obj -n 99 --ratio 1:4").out));
    for (const char* name : {"a.csv", "a.ply", "a.npy", "a.glb", "a.png"}) {
        CHECK(models.run(sample + "-o " + name).status == 0);
    }
    const double spacing = models.measured("a.csv --mesh cube.obj");
    CHECK(spacing > 0.6);
    CHECK(models.measured("a.npy --mesh cube.obj") == spacing);
    CHECK(models.run("bluebench analyze a.ply --mesh cube.obj").out ==
          models.run("bluebench analyze a.csv --mesh cube.obj").out);
    CHECK_THAT(models.read("a.glb"), mentions("\"count\":500"));
    CHECK(models.read("a.png").starts_with("\x89PNG"));
    models.run(sample + "--sampler random -o random.csv");
    CHECK(models.measured("random.csv --mesh cube.obj") < 0.2);
}

TEST_CASE("black vertices keep points off a face") {
    const std::string faces =
        "bluebench sample --mesh cube.obj -n 200 --vertex-colours | cut -d, -f5";
    CHECK(Models().run(faces + " | sort -n | uniq | xargs").out == "face 2 3 4 5 6 7 8 9 10 11\n");
}

TEST_CASE("a volume has the same points on every index") {
    const Models models;
    const std::string sample = "bluebench sample --region 0,0,0,2,1,1 --wrap xz -n 150 --ratio 1:2";
    const Outcome usual = models.run(sample);
    CHECK(usual.out.starts_with("x,y,z,class\n"));
    for (const char* index : {"linear", "grid", "quadtree", "kdtree", "bsp"}) {
        CHECK(models.run(sample + " --index " + index).out == usual.out);
    }
}

TEST_CASE("spacing in a volume is 1 for the densest packing") {
    const Models models;
    models.write("fcc.xyz", "0 0 0\n0 1 1\n1 0 1\n1 1 0\n");
    CHECK(models.measured("fcc.xyz --region 0,0,0,2,2,2") == Approx(1));
}

TEST_CASE("thin keeps rows and their properties, and says when there are too few") {
    const Models models;
    CHECK(models.run("bluebench thin cloud.ply -n 3 --farthest").out ==
          "x,y,z,class,id\n0,0,0,7,0\n9,0,0.5,9,2\n4,0,0,10,3\n");
    CHECK(models.run("bluebench thin cloud.ply -n 2 --farthest --method plain -o a.ply").status ==
          0);
    CHECK(models.read("a.ply").ends_with("property list uchar int tags\n"
                                         "property uint id\nend_header\n"
                                         "0 0 0 7 0 0\n9 0 0.50 9 2 5 6 2\n"));
    const Outcome all = models.run("bluebench thin cloud.ply -n 9");
    CHECK(all.status == 3);
    CHECK(std::ranges::count(all.out, '\n') == 5);
    CHECK_THAT(all.err, mentions("kept 4 of 9"));
}

TEST_CASE("thin keeps the user's classes in every format that can hold them") {
    const Models models;
    models.write("named.csv", "x,y,z,class\n0,0,0,oak\n1,0,0,ash\n9,0,0,=elm\n4,0,0,oak\n");
    models.write("numbered.csv", "x,y,class\n0,0,-1\n1,0,5\n9,0,20\n4,0,-1\n");
    const auto thinned = [&](const std::string& arguments) {
        return models.run("bluebench thin -n 3 --farthest " + arguments).out;
    };
    CHECK(thinned("named.csv") == "x,y,z,class,id\n0,0,0,oak,0\n9,0,0,'=elm,2\n4,0,0,oak,3\n");
    CHECK(thinned("numbered.csv") == "x,y,z,class,id\n0,0,0,-1,0\n9,0,0,20,2\n4,0,0,-1,3\n");
    CHECK(thinned("named.csv --no-classes") == "x,y,z,class,id\n0,0,0,0,0\n9,0,0,0,2\n4,0,0,0,3\n");
    CHECK(thinned("named.csv --ratio 1:1")
              .starts_with("x,y,z,class,id,thin_class\n0,0,0,oak,0,0\n9,0,0,'=elm,2,1\n"));

    // Both start points are of class 0, so class 1 must catch up.
    models.write("start.csv", "x,y,z,class,id,thin_class\n0,0,0,oak,0,0\n9,0,0,=elm,2,0\n");
    CHECK(
        models.run("bluebench thin named.csv -n 2 --farthest --ratio 1:1 --start start.csv").out ==
        "x,y,z,class,id,thin_class\n4,0,0,oak,3,1\n1,0,0,ash,1,1\n");

    // A class column that --columns names is the cloud's own, so these two take turns.
    models.write("kinds.csv", "x,y,kind\n0,0,oak\n9,0,elm\n4,0,oak\n1,0,ash\n");
    models.write("rows.csv", "x,y,kind\n0,0,oak\n9,0,elm\n");
    CHECK(models
              .run("bluebench thin kinds.csv --columns x,y,kind -n 2 --farthest --ratio 1:1 "
                   "--start rows.csv")
              .out == "x,y,z,class,id,thin_class\n4,0,0,oak,2,0\n1,0,0,ash,3,1\n");

    thinned("numbered.csv -o numbered.ply");
    CHECK(thinned("numbered.ply") == "x,y,z,class,id\n0,0,0,-1,0\n9,0,0,20,1\n4,0,0,-1,2\n");
    thinned("named.csv -o named.ply");
    CHECK_THAT(models.read("named.ply"), mentions("comment class 2 is oak\n"));
    CHECK(thinned("named.ply") == "x,y,z,class,id\n0,0,0,2,0\n9,0,0,0,1\n4,0,0,2,2\n");
    thinned("named.csv -o named.glb");
    CHECK_THAT(models.read("named.glb"), mentions("COLOR_0"));
    CHECK_THAT(models.run("bluebench thin named.csv -n 3 -o a.npy").err,
               mentions("no place for classes"));
}

TEST_CASE("a LAS start's classification is not taken for a class of the ratio") {
    const Models models;
    constexpr std::size_t first_classification = 416;
    models.write("a.las", with_field(las_file(4), first_classification, '\6'));
    REQUIRE(models.run("bluebench thin a.las -n 1 --farthest -o b.las").status == 0);
    CHECK(models.run("bluebench thin b.las -n 1").out == "x,y,z,class,id\n0.25,-1.5,7,6,0\n");
    CHECK(models.run("bluebench thin a.las -n 1 --ratio 1:1 --start b.las").out ==
          "x,y,z,class,id,thin_class\n3,0.125,-2,0,1,1\n");
}

TEST_CASE("thin writes LAS from LAS alone") {
    const Models models;
    models.write("a.las", las_file(4));
    REQUIRE(models.run("bluebench thin a.las -n 1 --farthest -o b.las").status == 0);
    CHECK(models.run("bluebench thin b.las -n 1").out == "x,y,z,class,id\n0.25,-1.5,7,0,0\n");
    for (const std::string job : {"thin cloud.ply", "sample"}) {
        const Outcome outcome = models.run("bluebench " + job + " -n 1 -o c.las");
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.err, mentions("only by thinning a LAS"));
    }
}

TEST_CASE("every domain is written in every format, and reads back the same") {
    const auto [command, where] = GENERATE(table<std::string, std::string>({
        {"sample", ""},
        {"sample --region 0,0,0,2,1,1", "--region 0,0,0,2,1,1"},
        {"sample --mesh cube.obj", "--mesh cube.obj"},
        {"thin cube.obj", "--region 0,0,0,2,2,2"},
    }));
    const Models models;
    const auto write = [&, &job = command](const std::string& name) {
        CAPTURE(job, name);
        REQUIRE(models.run("bluebench " + job + " -n 7 -o " + name).status == 0);
    };
    write("a.csv");
    const double spacing = models.measured("a.csv " + where, "mean_distance");
    for (const std::string name : {"a.ply", "a.npy", "a.xyz", "a.txt", "a.dat"}) {
        write(name);
        // Without a header, a third number might as well be a class.
        const std::string columns = where.empty() ? "" : " --columns 1,2,3 " + where;
        CHECK(models.measured(name + columns, "mean_distance") == spacing);
    }
    write("a.glb");
    CHECK_THAT(models.read("a.glb"), mentions("\"count\":7"));
    write("a.png");
    CHECK(models.read("a.png").starts_with("\x89PNG"));
    write("a.svg");
    CHECK_THAT(models.read("a.svg"), mentions("<circle"));
}

TEST_CASE("thin says when it leaves a height out") {
    const Models models;
    models.write("a.csv", "x,y,elevation\n0,0,5\n1,0,6\n");
    CHECK_THAT(models.run("bluebench thin a.csv -n 1").err, mentions("'elevation' is left out"));
}

TEST_CASE("a bad request in three dimensions gets its cause") {
    const auto [arguments, cause] = GENERATE(table<std::string, std::string>({
        {"sample -n 5 --mesh cloud.ply", "cloud.ply: the mesh has no faces"},
        {"sample -n 5 --mesh cube.obj --refine 2", "--refine: only the plane"},
        {"sample -n 5 --mesh cube.obj --wrap x", "--wrap"},
        {"sample -n 5 --mesh cube.obj -o a.rps", "no place for a z"},
        {"sample -n 5 --mesh cube.obj --up z", "--up: only a picture"},
        {"sample -n 5 --mesh cube.obj --sampler random --two-sided", "--two-sided: only best"},
        {"sample -n 5 --mesh absent.obj --chunk 1,1", "--chunk: only the plane"},
        {"thin cloud.ply -n 2 --farthest --seed 3", "--seed: --farthest"},
        {"analyze cloud.ply --mesh cube.obj --spectrum-limit 9",
         "--spectrum-limit: only the plane"},
        {"sample -n 5 --mesh cube.obj -o cube.obj", "-o"},
        {"sample -n 5 --two-sided", "--mesh"},
        {"sample -n 5 --region 0,0,0,1,1", "x0,y0,z0,x1,y1,z1"},
        {"sample -n 5 --region 0,0,1,1,1,1", "empty"},
        {"sample -n 5 --region 0,0,0,1,1,1e-9", "--region: one side"},
        {"thin cloud.ply -n 2 --farthest --candidates 3", "--candidates"},
        {"analyze cloud.ply --mesh cube.obj", "outside the bounds of the --mesh"},
    }));
    const Outcome outcome = Models().run("bluebench " + arguments);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, mentions(cause));
}

TEST_CASE("meshes, volumes and thinning are workloads") {
    const Models models;
    models.write("s.toml", R"(version = 1
        repetitions = 1
        min_time = 0.001
        cases = [{ workload = "mesh", mesh = "private/cube.obj", n = 100 },
                 { workload = "volume", index = "grid", n = 50 },
                 { workload = "thin", n = 500, keep = 50, pick = "farthest", method = "plain" }])");
    const Outcome outcome =
        models.run("mkdir private && cp cube.obj private && bluebench run s.toml -o out");
    INFO(outcome.out << outcome.err);
    CHECK(outcome.status == 0);
    CHECK_THAT(models.run("cat out/*.jsonl out/*.json").out,
               mentions("mean_distance") && !mentions("private"));
}

TEST_CASE("threads change no point on a mesh or in a volume, with any index") {
    const Sandbox sandbox;
    sandbox.write("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const std::string domain = GENERATE("--mesh flat.obj -n 30000", "--region 0,0,0,1,1,1 -n 4000");
    const std::string points = sandbox.run("bluebench sample --threads 1 " + domain).out;
    CHECK(std::ranges::count(points, '\n') > 4000);
    CHECK((sandbox.run("bluebench sample --threads 3 --index kdtree " + domain).out == points));
}
