export default function Home() {} // route GET / Home
