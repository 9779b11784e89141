// Walk Out, as a student would submit it. mistakes.py edits this text.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

using cell = pair<int, int>;
const int DOWN[] = {1, 0, -1, 0}, RIGHT[] = {0, 1, 0, -1};
int n, m;
vector<string> grid;
vector<vector<char>> seen;

// The zeros that are connected to the start and nearest the exit.
vector<cell> flood() {
    vector<cell> farthest;
    queue<cell> waiting;
    waiting.emplace(0, 0);
    seen[0][0] = 1;
    for (int best = 0; !waiting.empty(); waiting.pop()) {
        auto [row, col] = waiting.front();
        if (row + col > best) {
            best = row + col;
            farthest.clear();
        }
        if (row + col == best) {
            farthest.emplace_back(row, col);
        }
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (r >= 0 && c >= 0 && r < n && c < m && grid[r][c] == '0' && !seen[r][c]) {
                seen[r][c] = 1;
                waiting.emplace(r, c);
            }
        }
    }
    return farthest;
}

string solve() {
    string answer = grid[0][0] == '1' ? "1" : "";
    vector<cell> frontier = answer.empty() ? flood() : vector<cell>{{0, 0}};
    while (frontier[0].first + frontier[0].second < n + m - 2) {
        vector<cell> next[2];
        for (auto [row, col] : frontier) {
            for (int way = 0; way < 2; way++) {
                int r = row + DOWN[way], c = col + RIGHT[way];
                if (r < n && c < m && !seen[r][c]) {
                    seen[r][c] = 1;
                    next[grid[r][c] - '0'].emplace_back(r, c);
                }
            }
        }
        answer += next[0].empty() ? '1' : '0';
        frontier = next[next[0].empty() ? 1 : 0];
    }
    return answer.empty() ? "0" : answer;
}

int main() {
#ifndef ONLINE_JUDGE
    freopen("in.txt", "r", stdin);
#endif
    ios::sync_with_stdio(false);
    int cases = 0;
    for (cin >> cases; cases > 0; cases--) {
        cin >> n >> m;
        grid.assign(n, "");
        seen.assign(n, vector<char>(m));
        for (string &row : grid) {
            cin >> row;
        }
        cout << solve() << "\n";
    }
}
