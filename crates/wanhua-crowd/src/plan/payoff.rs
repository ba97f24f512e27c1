//! Sharing work among methods by what each has lately gained for a step.

/// What is left for the worst method, beside 1 for the best, so that it is still measured.
const LEAST_SHARE: f64 = 0.04;

#[derive(Clone, Copy, Default)]
struct Account {
    gain: f64,
    steps: f64,
    /// Steps spent, each divided by the method's share at the time. The lowest goes next.
    debt: f64,
}

impl Account {
    fn rate(&self) -> f64 {
        self.gain / (self.steps + 1.0)
    }
}

pub(super) struct Payoffs {
    accounts: Vec<Account>,
    /// How much of a method's record is left after each use of it.
    memory: f64,
}

impl Payoffs {
    pub(super) fn new(methods: usize, memory: f64) -> Payoffs {
        Payoffs { accounts: vec![Account::default(); methods], memory }
    }

    pub(super) fn choose(&self) -> usize {
        let debts = self.accounts.iter().map(|account| account.debt).enumerate();
        debts.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(method, _)| method)
    }

    pub(super) fn record(&mut self, method: usize, gain: u64, steps: u64) {
        let account = &mut self.accounts[method];
        account.gain = account.gain * self.memory + gain as f64;
        account.steps = account.steps * self.memory + steps as f64;
        let best = self.accounts.iter().map(Account::rate).fold(0.0, f64::max);
        let ratio = if best > 0.0 { self.accounts[method].rate() / best } else { 1.0 };
        self.accounts[method].debt += (steps + 1) as f64 / (ratio * ratio * ratio).max(LEAST_SHARE);
    }
}
