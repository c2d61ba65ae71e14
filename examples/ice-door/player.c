#include "player.h"

static const double mass = 70, walking_speed = 2.6, swimming_speed = 0.9, jumping_speed = 4.2;
static const double floating_share = 0.75; // Of it that is under water when it floats.

static scoria_capsule capsule_at(Vec feet) {
    return (scoria_capsule){add(feet, vec(0, PLAYER_RADIUS, 0)),
                            add(feet, vec(0, PLAYER_HEIGHT - PLAYER_RADIUS, 0)), PLAYER_RADIUS};
}

// Returns the flow of the liquid that it is in.
static Vec feel(Player* player, scoria_world world) {
    const scoria_body nobody = {0};
    scoria_hit liquids[2];
    uint32_t count;
    check(scoria_query_overlap(world, capsule_at(player->feet),
                               SCORIA_SORT_PARTICLES | SCORIA_SORT_WATER, nobody, liquids, 2,
                               &count));
    Vec flow = {0};
    player->wet = 0;
    for (uint32_t i = 0; i < count && i < 2; ++i) {
        player->wet = fmin(player->wet + liquids[i].share, 1);
        flow = add(flow, scale(liquids[i].velocity, liquids[i].share));
    }

    Vec points[4];
    scoria_probe probes[COUNT_OF(points)];
    const uint32_t point_count = COUNT_OF(points);
    for (uint32_t i = 0; i < point_count; ++i) {
        points[i] = add(player->feet, vec(0, (i + 0.5) / point_count * PLAYER_HEIGHT, 0));
    }
    check(scoria_query_points(world, points, point_count, nobody, probes));
    player->heat_flux = 0;
    for (uint32_t i = 0; i < point_count; ++i) {
        player->heat_flux += probes[i].heat_flux / point_count;
    }
    return flow;
}

static void accelerate(Player* player, Vec flow, Input input) {
    const double depth = fmin(player->wet / floating_share, 1);
    const double pace = walking_speed + (swimming_speed - walking_speed) * sqrt(depth);
    const double carried = player->is_standing ? player->ground.velocity.x : flow.x;
    const double grip = player->is_standing ? 14 : 5;
    Vec* velocity = &player->velocity;
    velocity->x += (carried + input.move * pace - velocity->x) * grip * STEP_SECONDS;
    velocity->y +=
        (GRAVITY * (player->wet / floating_share - 1) + 4 * (flow.y - player->wet * velocity->y)) *
        STEP_SECONDS;
    if (input.jump && player->is_standing) {
        velocity->y = jumping_speed;
    } else if (input.jump && depth > 0.8 && player->is_at_wall) {
        velocity->y = 1.8 * jumping_speed; // Enough to climb out against the drag.
    }
}

// Backs out of the solid that it is deepest in. Returns false if there is none.
static bool back_out(Player* player, scoria_world world) {
    scoria_hit hits[16];
    uint32_t count;
    check(scoria_query_overlap(world, capsule_at(player->feet), SCORIA_SORT_SOLID, (scoria_body){0},
                               hits, COUNT_OF(hits), &count));
    const scoria_hit* deepest = NULL;
    for (uint32_t i = 0; i < count && i < COUNT_OF(hits); ++i) {
        // It keeps to z = 0, so it brushes past what is only beside it.
        if (fabs(hits[i].normal.z) < 0.9 && hits[i].distance > (deepest ? deepest->distance : 0)) {
            deepest = &hits[i];
        }
    }
    if (deepest == NULL) {
        return false;
    }
    const Vec out = unit(vec(deepest->normal.x, deepest->normal.y, 0));
    const double closing = -dot(subtract(player->velocity, deepest->velocity), out);
    player->feet = add(player->feet, scale(out, deepest->distance));
    player->velocity = add(player->velocity, scale(out, fmax(closing, 0)));
    if (out.y > 0.6) {
        player->is_standing = true;
        player->ground = *deepest;
        player->landing_speed = fmax(player->landing_speed, closing);
    } else {
        player->is_at_wall = true;
    }
    return true;
}

void player_step(Player* player, scoria_world world, Input input) {
    accelerate(player, feel(player, world), input);
    player->feet = add(player->feet, scale(player->velocity, STEP_SECONDS));
    player->is_standing = player->is_at_wall = false;
    player->landing_speed = 0;
    for (int pass = 0; pass < 4 && back_out(player, world); ++pass) {
    }
    if (player->is_standing && player->ground.material.id != 0) {
        const Vec weight = vec(0, -mass * GRAVITY * (1 - player->wet / floating_share), 0);
        check(scoria_body_apply_force(world, player->ground.body, weight, player->ground.position));
    }
}
