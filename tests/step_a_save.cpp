// step_a_save FILE STEPS: prints the hash after those steps. It needs only the engine, so that
// .ci/run can compare two compilers without building all else twice.

#include <scoria/scoria.hpp>

#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: step_a_save FILE STEPS\n";
        return 2;
    }
    std::ifstream file(argv[1], std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    auto host = scoria::cpp::defaults<scoria_host_def>();
    host.threads = 1;
    scoria::cpp::World world(std::as_bytes(std::span(bytes)), host);
    for (int left = std::stoi(argv[2]); left > 0; --left) {
        world.step();
    }
    std::cout << std::hex << world.hash() << '\n';
}
