// Walk Out, as a student would submit it. mistakes.py edits this text.
use std::collections::VecDeque;
use std::io::Read;

type Cell = (usize, usize);

// The zeros that are connected to the start and nearest the exit.
fn flood(grid: &[&[u8]], seen: &mut [Vec<bool>]) -> Vec<Cell> {
    let mut farthest = vec![];
    let mut best = 0;
    let mut queue = VecDeque::from([(0usize, 0usize)]);
    seen[0][0] = true;
    while let Some((row, col)) = queue.pop_front() {
        if row + col > best {
            best = row + col;
            farthest.clear();
        }
        if row + col == best {
            farthest.push((row, col));
        }
        let (up, left) = (row.saturating_sub(1), col.saturating_sub(1));
        for (r, c) in [(row + 1, col), (row, col + 1), (up, col), (row, left)] {
            if r < grid.len() && c < grid[0].len() && !seen[r][c] && grid[r][c] == b'0' {
                seen[r][c] = true;
                queue.push_back((r, c));
            }
        }
    }
    farthest
}

fn solve(n: usize, m: usize, grid: &[&[u8]]) -> String {
    let mut seen = vec![vec![false; m]; n];
    let (mut answer, mut frontier) = match grid[0][0] {
        b'1' => (String::from("1"), vec![(0, 0)]),
        _ => (String::new(), flood(grid, &mut seen)),
    };
    while frontier[0].0 + frontier[0].1 < n + m - 2 {
        let mut next = [vec![], vec![]];
        for (row, col) in frontier {
            for (r, c) in [(row + 1, col), (row, col + 1)] {
                if r < n && c < m && !seen[r][c] {
                    seen[r][c] = true;
                    next[usize::from(grid[r][c] - b'0')].push((r, c));
                }
            }
        }
        let [zeros, ones] = next;
        answer.push(if zeros.is_empty() { '1' } else { '0' });
        frontier = if zeros.is_empty() { ones } else { zeros };
    }
    if answer.is_empty() {
        answer.push('0');
    }
    answer
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_whitespace();
    for _ in 0..words.next().unwrap().parse().unwrap() {
        let n = words.next().unwrap().parse().unwrap();
        let m = words.next().unwrap().parse().unwrap();
        let grid: Vec<&[u8]> = words.by_ref().take(n).map(str::as_bytes).collect();
        println!("{}", solve(n, m, &grid));
    }
}
