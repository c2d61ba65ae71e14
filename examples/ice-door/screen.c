#include "screen.h"

#include <string.h>

void check_sdl(bool is_ok) {
    if (!is_ok) {
        fail(SDL_GetError());
    }
}

Screen screen_create(SDL_Renderer* renderer) {
    check_sdl(renderer != NULL);
    check_sdl(SDL_SetRenderLogicalPresentation(renderer, CANVAS_WIDTH, CANVAS_HEIGHT,
                                               SDL_LOGICAL_PRESENTATION_LETTERBOX));
    SDL_Texture* texture = SDL_CreateTexture(
        renderer, SDL_PIXELFORMAT_RGB24, SDL_TEXTUREACCESS_STREAMING, CANVAS_WIDTH, CANVAS_HEIGHT);
    check_sdl(texture != NULL);
    SDL_SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    return (Screen){renderer, texture, allocate(1, sizeof(Canvas)), NULL};
}

void screen_destroy(Screen* screen) {
    meshes_clear(&screen->meshes);
    free(screen->canvas);
    SDL_DestroyRenderer(screen->renderer);
}

static const char* hint_for(const Game* game) {
    const double x = game->player.feet.x;
    if (x < DOOR_X) {
        return "Melt the door: hold F for the torch, and aim it with Up and Down";
    }
    if (x < BARRICADE_X) {
        return "Set the crates alight, and stand well back";
    }
    if (!game->is_lever_pulled) {
        return "It is a long way down. Pull the lever with E";
    }
    return x < PIT_END ? "Too cold to swim far. Board the raft, and hold E to paddle" : "Daylight!";
}

static void write_line(SDL_Renderer* renderer, float y, const char* text) {
    const float width = (float)(strlen(text) * SDL_DEBUG_TEXT_FONT_CHARACTER_SIZE);
    const float x = (CANVAS_WIDTH - width) / 2;
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 170);
    SDL_RenderFillRect(renderer, &(SDL_FRect){x - 6, y - 4, width + 12, 16});
    SDL_SetRenderDrawColor(renderer, 240, 232, 215, 255);
    SDL_RenderDebugText(renderer, x, y, text);
}

static void show_status(SDL_Renderer* renderer, const Game* game) {
    static const char* const endings[] = {[WON] = "You are out",
                                          [BURNT] = "You were burnt",
                                          [FROZEN] = "You froze",
                                          [FALLEN] = "You fell"};
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 170);
    SDL_RenderFillRect(renderer, &(SDL_FRect){8, 8, 104, 10});
    SDL_SetRenderDrawColor(renderer, 220, 60, 50, 255);
    SDL_RenderFillRect(renderer, &(SDL_FRect){10, 10, (float)(100 * game->health), 6});
    if (game->outcome == PLAYING) {
        write_line(renderer, CANVAS_HEIGHT - 16, hint_for(game));
        if (game->player.feet.x < START_X + 1) {
            write_line(renderer, CANVAS_HEIGHT - 34, "Left and Right walk, and Space jumps");
        }
        return;
    }
    char text[80];
    snprintf(text, sizeof text, "%s after %.1f s. R starts again", endings[game->outcome],
             game->seconds);
    write_line(renderer, 60, text);
}

void screen_show(Screen* screen, const Game* game, double share) {
    draw_game(screen->canvas, &screen->meshes, game, share);
    void* pixels;
    int pitch;
    check_sdl(SDL_LockTexture(screen->texture, NULL, &pixels, &pitch));
    canvas_develop(screen->canvas, pixels, pitch);
    SDL_UnlockTexture(screen->texture);

    SDL_SetRenderDrawColor(screen->renderer, 0, 0, 0, 255);
    SDL_RenderClear(screen->renderer);
    SDL_RenderTexture(screen->renderer, screen->texture, NULL, NULL);
    show_status(screen->renderer, game);
    check_sdl(SDL_RenderPresent(screen->renderer));
}
