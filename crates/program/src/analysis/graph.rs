//! Strongly connected components, by Tarjan's algorithm.

/// The components of a graph on `0..count`, each after those that it reaches.
pub fn components<I: Iterator<Item = usize>>(count: usize, successors: impl Fn(usize) -> I) -> Vec<Vec<usize>> {
    const NEW: usize = usize::MAX - 1;
    const DONE: usize = usize::MAX;
    let mut lowest = vec![NEW; count];
    let (mut open, mut found) = (Vec::new(), Vec::new());
    for root in 0..count {
        let mut path = Vec::new();
        let mut entering = (lowest[root] == NEW).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                lowest[node] = open.len();
                path.push((node, open.len(), successors(node)));
                open.push(node);
            }
            let Some((node, position, rest)) = path.last_mut() else { break };
            let (node, position) = (*node, *position);
            match rest.next() {
                Some(next) if lowest[next] == NEW => entering = Some(next),
                Some(next) => lowest[node] = lowest[node].min(lowest[next]),
                None => {
                    path.pop();
                    if lowest[node] == position {
                        let members = open.split_off(position);
                        members.iter().for_each(|&member| lowest[member] = DONE);
                        found.push(members);
                    } else if let Some((parent, ..)) = path.last() {
                        lowest[*parent] = lowest[*parent].min(lowest[node]);
                    }
                }
            }
        }
    }
    found
}

#[test]
fn cycles_are_grouped_and_come_after_what_they_reach() {
    let edges: [&[usize]; 5] = [&[1], &[2, 3], &[0], &[3], &[0]];
    assert_eq!(components(5, |node| edges[node].iter().copied()), [vec![3], vec![0, 1, 2], vec![4]]);
}
