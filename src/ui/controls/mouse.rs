//! Keeps a browser's stray mouse movements from the view.

/// In pixels. A hand can move this far from rest between two frames.
const FROM_REST: f32 = 200.0;
/// And this many times as far as it moved before.
const SPEED_UP: f32 = 4.0;

/// Browsers now and then report one movement far larger than the hand made. A real flick builds up, or
/// at least goes on, so a sudden movement waits for the next to confirm it.
#[derive(Default)]
pub struct Mouse {
    last_size: f32,
    held_back: [f32; 2],
}

fn size([right, down]: [f32; 2]) -> f32 {
    right.abs().max(down.abs())
}

impl Mouse {
    /// How far the view should move for this report.
    pub fn filter(&mut self, movement: [f32; 2]) -> [f32; 2] {
        let held_back = std::mem::take(&mut self.held_back);
        let onwards = held_back[0] * movement[0] + held_back[1] * movement[1] > 0.0;
        let is_confirmed = onwards && SPEED_UP * size(movement) >= size(held_back);
        if !is_confirmed && size(movement) > FROM_REST + SPEED_UP * self.last_size {
            self.held_back = movement;
            return [0.0; 2];
        }
        self.last_size = size(movement);
        if is_confirmed { [held_back[0] + movement[0], held_back[1] + movement[1]] } else { movement }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turn(movements: &[f32]) -> f32 {
        let mut mouse = Mouse::default();
        movements.iter().map(|&right| mouse.filter([right, 0.0])[0]).sum()
    }

    #[test]
    fn drops_a_stray_movement() {
        assert_eq!(turn(&[3.0, 400.0, 4.0, -400.0, 5.0]), 12.0);
        assert_eq!(turn(&[3.0, 400.0, -400.0, 5.0]), 8.0);
    }

    #[test]
    fn keeps_all_of_a_flick() {
        assert_eq!(turn(&[40.0, 300.0, 900.0, 20.0]), 1260.0);
        assert_eq!(turn(&[500.0, 700.0, 100.0]), 1300.0);
    }
}
