function About() {}
export default About // route GET /about About
