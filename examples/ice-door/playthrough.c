// The script wins the game with no window, and each way of cutting it short does not.
// Given a folder, this also writes a picture of each half second there.
#include "screen.h"
#include "script.h"

#include <SDL3/SDL.h>

static const char* const outcome_names[] = {"stuck", "won", "burnt", "frozen", "fallen"};

/// A run for the exit in place of a task, and how that must end.
typedef struct Shortcut {
    const char* name;
    Task instead_of;
    Outcome outcome;
    double limit_x; ///< It does not get past this.
} Shortcut;

static const Shortcut shortcuts[] = {
    {"the door is not melted", TASK_MELT_DOOR, PLAYING, DOOR_X},
    {"the barricade is not lit", TASK_LIGHT_BARRICADE, PLAYING, BARRICADE_X},
    {"the fire is not waited for", TASK_WAIT_FOR_FIRE, BURNT, LEVER_X},
    {"the pit is not flooded", TASK_PULL_LEVER, FALLEN, PIT_END},
    {"the raft is not paddled", TASK_PADDLE, FROZEN, PIT_END},
};

static bool expect(const char* name, const Game* game, Outcome outcome, double limit_x) {
    const bool is_right = game->outcome == outcome && game->player.feet.x < limit_x;
    printf("%s: %s at x = %.2f m after %.1f s%s\n", name, outcome_names[game->outcome],
           game->player.feet.x, game->seconds, is_right ? "" : ": WRONG");
    return is_right;
}

// Plays on from here for a while, and then rolls the world back.
static bool try_shortcut(Game game, const Shortcut* shortcut, bool is_idle) {
    scoria_snapshot checkpoint = {0};
    check(scoria_snapshot_take(game.level.world, &checkpoint));
    Script script = {.task = TASK_RUN_FOR_EXIT};
    while (game.outcome == PLAYING && script.seconds < 7) {
        const Input input = script_input(&script, &game);
        game_step(&game, is_idle ? (Input){0} : input);
    }
    check(scoria_snapshot_restore(game.level.world, checkpoint));
    check(scoria_snapshot_destroy(game.level.world, checkpoint));
    return expect(shortcut->name, &game, shortcut->outcome, shortcut->limit_x);
}

static void save(SDL_Surface* image, const char* folder, int number) {
    char* path;
    check_sdl(SDL_asprintf(&path, "%s/%03d.png", folder, number) > 0);
    check_sdl(SDL_CreateDirectory(folder) && SDL_SavePNG(image, path));
    SDL_free(path);
}

int main(int argc, char** argv) {
    SDL_Surface* image = SDL_CreateSurface(CANVAS_WIDTH, CANVAS_HEIGHT, SDL_PIXELFORMAT_XRGB8888);
    check_sdl(image != NULL);
    Screen screen = screen_create(SDL_CreateSoftwareRenderer(image));
    const int steps_a_picture = argc > 1 ? 30 : 180;

    Game game = game_create(1);
    Script script = {0};
    const Shortcut idle = {"nothing is done", TASK_MELT_DOOR, PLAYING, START_X + 0.01};
    bool passes = try_shortcut(game, &idle, true);
    size_t tried = 0;
    for (int step = 0; game.outcome == PLAYING && game.seconds < 60; ++step) {
        if (tried < COUNT_OF(shortcuts) && shortcuts[tried].instead_of == script.task) {
            passes = try_shortcut(game, &shortcuts[tried++], false) && passes;
        }
        game_step(&game, script_input(&script, &game));
        if (step % steps_a_picture == 0 || game.outcome != PLAYING) {
            screen_show(&screen, &game, 1);
            if (argc > 1) {
                save(image, argv[1], (step + steps_a_picture - 1) / steps_a_picture);
            }
        }
    }
    passes = expect("all is done", &game, WON, LEVEL_END) && passes;

    game_destroy(&game);
    screen_destroy(&screen);
    SDL_DestroySurface(image);
    SDL_Quit();
    return passes && tried == COUNT_OF(shortcuts) ? EXIT_SUCCESS : EXIT_FAILURE;
}
