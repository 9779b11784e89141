/* Grids on which a search holds very many cells at once, and only one of them leads to the answer.
 * An open field has wide fronts too, but forgives a program that loses some cells, because it gets
 * to the same places from their neighbours. Each of these needs a square of 20 a side or more. */
#pragma once

#include "puzzles/walkout/levels/patterns.h"

/* Ones, but for one zero on the longest diagonal: at its upper end, or anywhere. */
pattern_function pattern_corner, pattern_needle;

/* The whole longest diagonal is the farthest zeros, or the wall of ones just past those. Only its
 * upper end leads on to a zero. */
pattern_function pattern_shore, pattern_wall;

/* A corridor opens into the middle of a room, so the flood spreads all round, to twice a side. The
 * room has one door. */
pattern_function pattern_room;

/* Corridors fork again and again into dead ends that are all equally far, one for every 16 cells.
 * One of them has a door. */
pattern_function pattern_forks;
