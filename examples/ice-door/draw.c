#include "draw.h"

#include "looks.h"

static const double lamps[] = {2.4, 7, 12.7, 18.6}, lamp_y = 4.1, back = -HALF_WIDTH;
static const Vec origin = {0, 0, 0}, iron = {0.09, 0.1, 0.12};

typedef struct Frame {
    Canvas* canvas;
    const Game* game;
    scoria_world world;
    double lag; ///< Seconds by which the picture is behind the world.
    int tick;   ///< For flicker.
    scoria_fire_view fire;
    Lighting lighting;
} Frame;

static Vec interpolated(const Frame* frame, Vec position, Vec velocity) {
    return subtract(position, scale(velocity, frame->lag));
}

static void add_light(Frame* frame, Vec position, Vec color) {
    frame->lighting.lights[frame->lighting.count++] = (Light){position, color};
}

static void light_up(Frame* frame) {
    for (size_t i = 0; i < COUNT_OF(lamps); ++i) {
        add_light(frame, vec(lamps[i], lamp_y, 0.1), vec(2.6, 1.8, 0.9));
    }
    add_light(frame, vec(EXIT_X, GROUND + 1.2, 0), vec(1.6, 2.2, 1.8));
    const Vec blaze = scale(vec(1, 0.36, 0.07), 0.85 + 0.3 * noise(frame->tick, 0));
    if (frame->game->is_torch_lit) {
        add_light(frame, game_along_torch(frame->game, 0.7), scale(blaze, 3));
    }
    double power = 0;
    Vec middle = origin;
    for (uint32_t i = 0; i < frame->fire.flame_count; ++i) {
        const scoria_flame* flame = &frame->fire.flames[i];
        power += flame->power;
        middle = add(middle, scale(vec_of(flame->position), flame->power));
    }
    if (power > 0) {
        add_light(frame, add(scale(middle, 1 / power), vec(0, 0.5, 0.4)),
                  scale(blaze, 9 * power / (power + 300e3)));
    }
}

// From `start`, by two sides that run anticlockwise.
static void draw_wall(const Frame* frame, Vec start, Vec first, Vec second) {
    const Corner a = {.position = start}, b = {.position = add(start, first)},
                 c = {.position = add(b.position, second)}, d = {.position = add(start, second)};
    canvas_triangle(frame->canvas, (Corner[]){a, b, c}, shade_wall, &frame->lighting);
    canvas_triangle(frame->canvas, (Corner[]){a, c, d}, shade_wall, &frame->lighting);
}

static void draw_walls(const Frame* frame) {
    const Vec along = vec(LEVEL_END, 0, 0), up = vec(0, CEILING, 0), out = vec(0, 0, -2 * back);
    draw_wall(frame, vec(0, 0, back), along, up);
    draw_wall(frame, vec(0, 0, back), out, along);
    draw_wall(frame, vec(0, CEILING, back), along, out);
    draw_wall(frame, vec(0, 0, back), up, out);
    draw_wall(frame, vec(LEVEL_END, 0, back), out, up);
}

static void draw_props(const Frame* frame) {
    Canvas* canvas = frame->canvas;
    for (size_t i = 0; i < COUNT_OF(lamps); ++i) {
        const Vec lamp = vec(lamps[i], lamp_y, back + 0.15);
        canvas_limb(canvas, vec(lamp.x, CEILING, lamp.z), lamp, 0.015, iron);
        canvas_limb(canvas, lamp, add(lamp, vec(0, -0.1, 0)), 0.09, vec(9, 5, 1.4));
        canvas_puff(canvas, lamp, 0.5, 0.5, (Paint){{0.5, 0.28, 0.08}, 0});
    }
    const Vec pivot = vec(LEVER_X, GROUND + 1, back + 0.1);
    const bool is_pulled = frame->game->is_lever_pulled;
    const Vec knob = add(pivot, vec(0.35, is_pulled ? -0.35 : 0.35, 0.1));
    const Vec bend = vec(SPOUT_X, 3.4, back + 0.1), corner = vec(LEVER_X, bend.y, bend.z);
    const Vec copper = vec(0.3, 0.13, 0.05);
    canvas_limb(canvas, pivot, corner, 0.06, copper);
    canvas_limb(canvas, corner, bend, 0.06, copper);
    canvas_limb(canvas, vec(SPOUT_X, CEILING, -0.4), vec(SPOUT_X, SPOUT_Y + 0.25, -0.4), 0.3,
                copper);
    canvas_limb(canvas, pivot, pivot, 0.16, iron);
    canvas_limb(canvas, pivot, knob, 0.03, vec(0.5, 0.5, 0.5));
    canvas_limb(canvas, knob, knob, 0.09, is_pulled ? vec(0.1, 1, 0.2) : vec(1.4, 0.06, 0.04));

    // The way out: an arch, whose foot the ground hides.
    const Vec foot = vec(EXIT_X, GROUND - 0.2, back - 0.5), top = add(foot, vec(0, 2, 0));
    canvas_limb(canvas, foot, top, 0.8, vec(2.2, 3.2, 3.4));
    canvas_puff(canvas, vec(EXIT_X, GROUND + 1.2, 0), 1.4, 1.9, (Paint){{0.2, 0.3, 0.28}, 0});
}

static void draw_body(const Frame* frame, const scoria_body_pose* pose, Mesh* mesh) {
    const Look look = (Look)pose->user_data;
    if (look == LOOK_CRATE) {
        check(scoria_body_sample_burn(frame->world, pose->body, mesh->vertices, mesh->vertex_count,
                                      mesh->burns));
    }
    for (size_t first = 0; first < 3 * (size_t)mesh->triangle_count; first += 3) {
        Corner corners[3];
        for (size_t i = 0; i < 3; ++i) {
            const size_t vertex = mesh->indices[first + i];
            const Vec local = vec_of(mesh->vertices + 3 * vertex);
            corners[i] = (Corner){add(pose->position, rotate(pose->rotation, local)), local,
                                  mesh->burns[vertex].charred, mesh->burns[vertex].glow};
        }
        canvas_triangle(frame->canvas, corners, shader_of(look), &frame->lighting);
    }
}

static void draw_bodies(const Frame* frame, const scoria_body_view* view, Mesh* meshes, bool ice) {
    for (uint32_t i = 0; i < view->count; ++i) {
        const scoria_body_pose* pose = &view->poses[i];
        if ((pose->user_data == LOOK_ICE) == ice) {
            draw_body(frame, pose, meshes_find(meshes, pose->body));
        }
    }
}

static void draw_player(const Frame* frame, Vec feet) {
    const Game* game = frame->game;
    Canvas* canvas = frame->canvas;
    const Vec harmed = game->player.heat_flux > 0 ? vec(0.1, 0.04, 0.03) : vec(0.3, 0.6, 1);
    const Vec coat = mix(harmed, vec(1.1, 0.12, 0.05), game->health), cloth = vec(0.05, 0.08, 0.16);
    const double own_speed = game->player.velocity.x - game->player.ground.velocity.x;
    const double stride = 0.28 * sin(10 * game->seconds) * clamp(fabs(own_speed), 0, 1);
    const Vec hip = add(feet, vec(0, 0.75, 0)), chest = add(feet, vec(0, 1.12, 0));
    const Vec head = add(feet, vec(0, 1.52, 0)), ahead = vec(game->facing, 0, 0);
    canvas_limb(canvas, hip, add(feet, vec(stride, 0.1, 0.1)), 0.1, scale(cloth, 1.6));
    canvas_limb(canvas, hip, add(feet, vec(-stride, 0.1, -0.1)), 0.1, cloth);
    canvas_limb(canvas, hip, chest, 0.22, coat);
    canvas_limb(canvas, add(mix(hip, chest, 0.3), scale(ahead, -0.27)),
                add(chest, scale(ahead, -0.27)), 0.12, vec(0.7, 0.5, 0.08));
    canvas_limb(canvas, head, head, 0.18, coat);
    const Vec face = add(head, vec(0.08 * game->facing, -0.01, 0.12));
    canvas_limb(canvas, face, face, 0.11, vec(1.3, 0.75, 0.5));

    const Vec shift = add(subtract(feet, game->player.feet), vec(0, 0, 0.25));
    const Vec hand = add(game_along_torch(game, 0.28), shift);
    canvas_limb(canvas, add(chest, vec(0, 0.05, 0.25)), hand, 0.07, scale(coat, 1.3));
    if (game->is_paddling) {
        const Vec blade = add(feet, vec(0.6 * sin(6 * game->seconds), -0.3, 0.7));
        canvas_limb(canvas, add(hand, vec(0, 0.25, 0)), blade, 0.03, vec(0.7, 0.42, 0.16));
        canvas_limb(canvas, mix(hand, blade, 0.8), blade, 0.08, vec(0.7, 0.42, 0.16));
    } else {
        canvas_limb(canvas, hand, add(game_along_torch(game, 0.5), shift), 0.04,
                    vec(0.6, 0.6, 0.6));
    }
}

static void draw_liquids(const Frame* frame) {
    SCORIA_SIZED(scoria_water_view, water);
    check(scoria_water_map(frame->world, frame->game->player.feet, &water));
    for (const scoria_water_part* part = water.parts; part != water.parts + water.count; ++part) {
        for (size_t first = 0; first < 3 * (size_t)part->triangle_count; first += 3) {
            Corner corners[3];
            for (size_t i = 0; i < 3; ++i) {
                const scoria_water_vertex* vertex = &part->vertices[part->indices[first + i]];
                corners[i] = (Corner){.position = add(part->origin, vec_of(vertex->position)),
                                      .local = vec_of(vertex->normal)};
            }
            canvas_triangle(frame->canvas, corners, shade_water, &frame->lighting);
        }
    }
    SCORIA_SIZED(scoria_particle_view, drops);
    check(scoria_particles_map(frame->world, SCORIA_PARTICLE_POSITION | SCORIA_PARTICLE_VELOCITY,
                               origin, &drops));
    for (size_t i = 0; i < drops.count; ++i) {
        const Vec velocity = vec_of(drops.velocity + 3 * i);
        const double speed = fmin(sqrt(dot(velocity, velocity)) / 4, 1);
        canvas_puff(frame->canvas, interpolated(frame, vec_of(drops.position + 3 * i), velocity),
                    0.13 - 0.07 * speed, 0.07 + 0.06 * speed,
                    (Paint){mix(vec(0.03, 0.12, 0.2), vec(0.2, 0.36, 0.5), speed), 0.6});
    }
}

static void draw_clouds(const Frame* frame, const scoria_steam_view* clouds, Vec color) {
    for (size_t i = 0; i < clouds->count; ++i) {
        const double cover = 0.4 * clouds->density[i], radius = clouds->radius[i];
        canvas_puff(frame->canvas, vec_of(clouds->position + 3 * i), radius, radius,
                    (Paint){scale(color, cover), cover});
    }
}

// A row of puffs, which rise along it and redden.
static void draw_flame(const Frame* frame, Vec foot, Vec tip, double width, uint32_t seed) {
    for (int i = 0; i < 4; ++i) {
        const double share = fmod(i / 4.0 + 0.09 * frame->tick + noise((int)(seed >> 1U), 0), 1);
        const double waver = noise((int)(seed >> 2U) + i, frame->tick) - 0.5;
        const double size = width * (1 - 0.6 * share);
        canvas_puff(frame->canvas, add(mix(foot, tip, share), vec(waver * width * share, 0, 0)),
                    size, 1.7 * size,
                    (Paint){mix(vec(1.5, 0.6, 0.08), vec(0.5, 0.04, 0.003), share), 0.1});
    }
}

static void draw_fire(const Frame* frame) {
    SCORIA_SIZED(scoria_steam_view, clouds);
    check(scoria_smoke_map(frame->world, origin, &clouds));
    draw_clouds(frame, &clouds, vec(0.03, 0.025, 0.025));
    check(scoria_steam_map(frame->world, origin, &clouds));
    draw_clouds(frame, &clouds, vec(0.5, 0.55, 0.6));

    for (uint32_t i = 0; i < frame->fire.flame_count; ++i) {
        const scoria_flame* flame = &frame->fire.flames[i];
        const Vec foot = vec_of(flame->position);
        draw_flame(frame, foot, add(foot, scale(vec_of(flame->lean), flame->height)),
                   0.5 * flame->width, flame->seed);
    }
    for (uint32_t i = 0; i < frame->fire.ember_count; ++i) {
        const scoria_ember* ember = &frame->fire.embers[i];
        canvas_puff(frame->canvas, vec_of(ember->position), 0.03, 0.03,
                    (Paint){scale(vec(6, 1.6, 0.1), ember->glow), 0});
    }
    for (uint32_t jet = 0; jet < 5 && frame->game->is_torch_lit; ++jet) {
        draw_flame(frame, add(game_along_torch(frame->game, 0.55), vec(0, 0, 0.25)),
                   add(game_along_torch(frame->game, 1.2), vec(0, 0.1 * jet - 0.2, 0.25)), 0.14,
                   jet * 16);
    }
}

void draw_game(Canvas* canvas, Mesh** meshes, const Game* game, double share) {
    Frame frame = {.canvas = canvas,
                   .game = game,
                   .world = game->level.world,
                   .lag = (1 - share) * STEP_SECONDS,
                   .fire = {.struct_size = sizeof(scoria_fire_view)}};
    SCORIA_SIZED(scoria_stats, stats);
    check(scoria_world_stats(frame.world, &stats));
    frame.tick = (int)(stats.steps / 2 % 1000000);
    check(scoria_fire_map(frame.world, origin, &frame.fire));
    SCORIA_SIZED(scoria_body_view, bodies);
    check(scoria_bodies_map(frame.world, share, &bodies));
    meshes_update(meshes, frame.world, &bodies);

    const Vec feet = interpolated(&frame, game->player.feet, game->player.velocity);
    canvas_clear(canvas, clamp(feet.x + 1, canvas_reach() - 0.3, LEVEL_END + 0.8 - canvas_reach()));
    light_up(&frame);

    // What is opaque comes first, and the nearest of that first, to spare the shaders.
    draw_player(&frame, feet);
    draw_bodies(&frame, &bodies, *meshes, false);
    draw_walls(&frame);
    draw_props(&frame);
    draw_bodies(&frame, &bodies, *meshes, true);
    draw_liquids(&frame);
    draw_fire(&frame);
}
