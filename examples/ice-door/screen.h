// Puts the picture, the health bar and the hints on an SDL renderer, a window's or an image's.
#ifndef ICE_DOOR_SCREEN_H
#define ICE_DOOR_SCREEN_H

#include "draw.h"

#include <SDL3/SDL_render.h>

typedef struct Screen {
    SDL_Renderer* renderer;
    SDL_Texture* texture;
    Canvas* canvas;
    Mesh* meshes; ///< Clear them when the game has a new world.
} Screen;

void check_sdl(bool is_ok);

/// Takes over the renderer.
Screen screen_create(SDL_Renderer* renderer);
void screen_destroy(Screen* screen);
void screen_show(Screen* screen, const Game* game, double share);

#endif
